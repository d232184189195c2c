// What the sweep's charts and tables share.

const PLOT_MARGIN = { left: 46, right: 8, top: 8, bottom: 36 };
const PLOT_PADDING = 0.06;
const LETTER_WIDTH = 6.5;

const percent = (share) => `${plain(Math.round(share * 1000) / 10)}%`;
const metricName = ({ title, unit }) => (unit ? `${title}, ${unit}` : title);
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function amount(value, unit = "") {
  const size = Math.abs(value);
  return quantity(value, size >= 100 ? 0 : size >= 1 || size === 0 ? 2 : 3, unit);
}

// A scale has share(value), from 0 to 1, and ticks(pixels) as [value, text] pairs.
function linearScale(values) {
  const [least, greatest] = extent(values);
  const padding = (greatest - least) * PLOT_PADDING || Math.abs(least) / 10 || 1;
  const [low, span] = [least - padding, greatest - least + 2 * padding];
  return {
    share: (value) => (value - low) / span,
    ticks: (pixels, room) =>
      multiplesWithin(low, low + span, roundStep((span * room) / pixels))
        .map((at) => [at, plain(at)]),
  };
}

function logScale(values) {
  const { share } = linearScale(values.map(Math.log));
  const [least, greatest] = extent(values);
  const ticks = (pixels, room) => {
    const factors = pixels * (share(Math.LN2) - share(0)) > room * 0.6 ? [1, 2, 5] : [1];
    return multiplesWithin(Math.floor(Math.log10(least)), Math.log10(greatest), 1)
      .flatMap((power) => factors.map((factor) => factor * 10 ** power))
      .filter((at) => share(Math.log(at)) >= 0 && share(Math.log(at)) <= 1)
      .map((at) => [at, plain(at)]);
  };
  return { share: (value) => share(Math.log(value)), ticks };
}

function categoryScale(labels) {
  const ticks = (pixels) => {
    const every = Math.ceil((labels.length * 6 * LETTER_WIDTH) / pixels);
    const letters = Math.floor((pixels * every) / labels.length / LETTER_WIDTH);
    return labels.map((label, i) => [i, shortened(label, letters)])
      .filter(([i]) => i % every === 0);
  };
  return { share: (index) => (index + 0.5) / labels.length, ticks };
}

// marks(toX, toY) returns what is drawn over the axes.
function plot({ title, xName, xScale, yScale, marks }) {
  const picture = svg("svg", { role: "img", "aria-label": `${title} against ${xName}` });
  const frame = html("div", { class: "frame" }, picture);
  drawAtEverySize(frame, (width, height) => {
    const { left, top } = PLOT_MARGIN;
    const [right, bottom] = [width - PLOT_MARGIN.right, height - PLOT_MARGIN.bottom];
    const toX = (x) => left + xScale.share(x) * (right - left);
    const toY = (y) => bottom - yScale.share(y) * (bottom - top);
    const label = (text, x, y, anchor = "middle") =>
      svg("text", { x, y, "text-anchor": anchor }, text);
    picture.replaceChildren(
      ...yScale.ticks(bottom - top, 22).flatMap(([y, text]) => [
        svg("line", { class: "grid", x1: left, x2: right, y1: toY(y), y2: toY(y) }),
        label(text, left - 6, toY(y) + 4, "end"),
      ]),
      ...xScale.ticks(right - left, 48).map(([x, text]) => label(text, toX(x), bottom + 15)),
      label(xName, (left + right) / 2, height - 4),
      ...marks(toX, toY));
  });
  return html("figure", { class: "chart" }, html("figcaption", {}, html("h2", {}, title)), frame);
}

const tableCell = (tag, text, attributes = {}) => html(tag, { title: text, ...attributes }, text);

function pickableRow(cells, onPick, attributes = {}) {
  const row = html("tr", { tabindex: 0, ...attributes }, ...cells);
  row.addEventListener("click", onPick);
  row.addEventListener("keydown", (event) => event.key === "Enter" && onPick());
  return row;
}

// Calls show(index) now, and whenever another is chosen.
function offer(select, names, show, first = 0) {
  select.append(...names.map((name) => html("option", {}, name)));
  select.selectedIndex = first;
  select.hidden = names.length < 2;
  select.addEventListener("change", () => show(select.selectedIndex));
  show(first);
}
