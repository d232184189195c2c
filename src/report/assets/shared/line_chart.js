// A chart of series over one ascending x, with a cursor and the values under it.

const CHART_MARGIN = { left: 38, right: 8, top: 9, bottom: 18 };

// Five digits do not fit in the margin.
const shortTick = (value) => (Math.abs(value) >= 1e4 ? `${plain(value / 1e3)}k` : plain(value));

// Unbroken runs of pixel points. Each pixel column keeps only its extremes, so a long series is
// cheap to draw and loses no spike.
function visibleRuns(xs, values, toX, toY) {
  const columns = [];
  values.forEach((value, i) => {
    if (value === null) return;
    const pixel = Math.round(toX(xs[i]));
    const column = columns.at(-1);
    if (column?.pixel !== pixel) {
      columns.push({ pixel, low: i, high: i, afterGap: i === 0 || values[i - 1] === null });
    } else if (value < values[column.low]) {
      column.low = i;
    } else if (value > values[column.high]) {
      column.high = i;
    }
  });
  const runs = [];
  for (const { low, high, afterGap } of columns) {
    if (afterGap) runs.push([]);
    for (const i of new Set([Math.min(low, high), Math.max(low, high)])) {
      runs.at(-1).push([toX(xs[i]), toY(values[i])]);
    }
  }
  return runs;
}

// The upper edge of each band when the series' magnitudes are piled up.
function stackedEdges(series) {
  let below = [];
  return series.map(({ values }) => {
    below = values.map((value, i) => (value === null ? null : Math.abs(value) + (below[i] ?? 0)));
    return below;
  });
}

class LineChart {
  // options: title, caption?, x, xUnit, series: [{name?, colour, values}], format(value),
  // limit?: {name, value}, stacked?, onPick?(x). A colour is the name of a variable in page.css.
  constructor(options) {
    this.options = options;
    const { title, caption, series, stacked, onPick } = options;
    this.limit = Number.isFinite(options.limit?.value) ? options.limit : null;
    this.curves = stacked ? stackedEdges(series) : series.map(({ values }) => values);
    this.tones = series.map(({ colour }) => `--tone: var(--${colour})`);
    this.readings = series.map(() => html("b"));
    this.picture = svg("svg", { role: "img", "aria-label": title });
    const frame = html("div", { class: "frame" }, this.picture);
    this.element = html("figure", { class: "chart" },
      html("figcaption", { class: "spread" }, html("h2", {}, title), this.#readout()),
      caption ? html("small", {}, caption) : "",
      frame);
    drawAtEverySize(frame, (width, height) => this.#draw(width, height));
    if (onPick) this.#followPointer(onPick);
  }

  showCursor(x) {
    this.cursorX = x;
    const { x: xs, series, format } = this.options;
    const row = Math.max(indexAtOrBefore(xs, x), 0);
    series.forEach(({ values }, i) => (this.readings[i].textContent = format(values[row])));
    if (!this.cursor) return;
    setAttributes(this.cursor, { x1: this.toX(x), x2: this.toX(x) });
    this.markers.forEach((marker, i) => {
      const value = series[i].values[row];
      const visibility = value === null ? "hidden" : "visible";
      setAttributes(marker, { cx: this.toX(xs[row]), cy: this.toY(value ?? 0), visibility });
    });
  }

  #readout() {
    const { series, format } = this.options;
    const keys = series.map(({ name }, i) =>
      html("span", { class: "dotted", style: this.tones[i] }, name ? `${name} ` : "",
        this.readings[i]));
    if (this.limit) {
      const { name, value } = this.limit;
      keys.unshift(html("span", { class: "limit-key" }, `${name} ${format(value)}`));
    }
    return html("span", { class: "readout" }, ...keys);
  }

  #draw(width, height) {
    const { x: xs, stacked } = this.options;
    const box = {
      left: CHART_MARGIN.left,
      right: width - CHART_MARGIN.right,
      top: CHART_MARGIN.top,
      bottom: height - CHART_MARGIN.bottom,
    };
    const xSpan = xs.at(-1) - xs[0] || 1;
    const yTicks = this.#yTicks(Math.max((box.bottom - box.top) / 24, 3));
    const [low, high] = [yTicks[0], yTicks.at(-1)];
    this.toX = (x) => box.left + ((x - xs[0]) / xSpan) * (box.right - box.left);
    this.fromX = (pixel) => xs[0] + ((pixel - box.left) / (box.right - box.left)) * xSpan;
    this.toY = (y) => box.bottom - ((y - low) / (high - low)) * (box.bottom - box.top);
    const xTicks = multiplesWithin(xs[0], xs[0] + xSpan, roundStep((xSpan * 64) / width));
    const level = (kind, y) =>
      svg("line", { class: kind, x1: box.left, x2: box.right, y1: this.toY(y), y2: this.toY(y) });
    const label = (text, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, text);
    const xLabel = (x) => label(`${plain(x)} ${this.options.xUnit}`, this.toX(x), height - 3,
      this.toX(x) > width - 24 ? "end" : "middle");

    this.cursor = svg("line", { class: "cursor", y1: box.top - 4, y2: box.bottom });
    this.markers = (stacked ? [] : this.tones).map((style) =>
      svg("circle", { class: "marker", r: 4, style }));
    this.picture.replaceChildren(
      ...yTicks.map((y) => level("grid", y)),
      ...yTicks.map((y) => label(shortTick(y), box.left - 6, this.toY(y) + 4, "end")),
      ...xTicks.map(xLabel),
      // Reversed, so that each band covers the lower part of the one above it.
      ...this.curves.map((curve, i) => this.#curve(curve, this.tones[i])).reverse(),
      this.limit ? level("limit", this.limit.value) : "",
      this.cursor,
      ...this.markers);
    this.showCursor(this.cursorX ?? xs[0]);
  }

  #yTicks(count) {
    const [low, greatest] = extent([0, this.limit?.value, ...this.curves.flatMap(extent)]);
    const high = greatest > low ? greatest : low + 1;
    // The slack keeps a sum such as 100.00000000000001 from adding a tick.
    const slack = (high - low) * 1e-6;
    const step = roundStep((high - low - slack) / count);
    const [first, last] = [Math.floor((low + slack) / step), Math.ceil((high - slack) / step)];
    return multiplesWithin(first * step, last * step, step);
  }

  #curve(values, style) {
    const { x, stacked } = this.options;
    const outline = (run) => polyline(run) + (stacked ? `V${this.toY(0)}H${run[0][0]}Z` : "");
    const d = visibleRuns(x, values, this.toX, this.toY).map(outline).join("");
    return svg("path", { class: stacked ? "band" : "series", d, style });
  }

  #followPointer(onPick) {
    const pick = (event) =>
      onPick(this.fromX(event.clientX - this.picture.getBoundingClientRect().left));
    this.picture.classList.add("pickable");
    this.picture.addEventListener("pointerdown", (event) => {
      this.picture.setPointerCapture(event.pointerId);
      // A finger that lands here may be about to scroll the page.
      if (event.pointerType === "mouse") pick(event);
    });
    for (const type of ["pointermove", "pointerup"]) {
      this.picture.addEventListener(type, (event) => {
        if (this.picture.hasPointerCapture(event.pointerId)) pick(event);
      });
    }
  }
}
