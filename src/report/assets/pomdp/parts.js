// The parts that the pages of solve, learn and risk are made of.

const COLOURS = ["blue", "amber", "red", "teal", "violet", "green", "slate"];
const colourOf = (index) => COLOURS[index % COLOURS.length];
const ACTION_COLOURS = ["violet", "slate", "teal", "red", "blue", "amber", "green"];
const toneOf = (action) => `--tone: var(--${ACTION_COLOURS[action % ACTION_COLOURS.length]})`;

// Values have the units of the user's rewards, so their size is not known beforehand.
function significant(value, digits = 4) {
  if (!Number.isFinite(value)) return "–";
  const notation = Math.abs(Math.log10(Math.abs(value) || 1)) > 7 ? "scientific" : "standard";
  const text = value.toLocaleString("en", { maximumSignificantDigits: digits, notation });
  return text.replace("-", "−");
}

const panel = (id, ...children) => html("section", { id, class: "card panel" }, ...children);

function chartPanel(id, options) {
  const onPick = (x) => chart.showCursor(clamp(x, options.x[0], options.x.at(-1)));
  const chart = new LineChart({ format: significant, onPick, ...options });
  chart.showCursor(options.x.at(-1));
  return panel(id, chart.element);
}

function actionKeys(names, actions) {
  const used = [...new Set(actions)].sort((a, b) => a - b);
  return html("p", { class: "keys" },
    ...used.map((a) => html("span", { class: "dotted", style: toneOf(a) }, names.actions[a])));
}

// The belief at each step of a run, over a strip of the actions taken.
function beliefPanel({ names, episode }, title, caption) {
  const isSmall = names.states.length <= COLOURS.length;
  const series = isSmall
    ? names.states.map((name, s) =>
      ({ name, colour: colourOf(s), values: episode.map(({ belief }) => belief[s]) }))
    : [{ name: "likeliest state", colour: "slate", values: episode.map((step) => step.greatest) }];
  const reading = html("small");
  const show = (x) => {
    const t = clamp(Math.round(x), 0, episode.length - 1);
    const { action, observation } = episode[t];
    chart.showCursor(t);
    const seen = names.observations[observation] ?? "nothing";
    reading.textContent = `Step ${t}: saw ${seen}, chose ${names.actions[action]}`;
  };
  const chart = new LineChart({
    title, caption, series, stacked: isSmall, x: episode.map((_, t) => t), xUnit: "",
    format: (value) => quantity(value, 2), onPick: show,
  });
  show(0);
  const strip = svg("svg", {
    class: "strip", viewBox: `0 0 ${Math.max(episode.length - 1, 1)} 1`,
    preserveAspectRatio: "none", role: "img", "aria-label": "The action at each step",
  }, ...episode.map(({ action }, t) =>
    svg("rect", { x: t - 0.5, width: 1, height: 1, style: toneOf(action) })));
  const keys = actionKeys(names, episode.map((step) => step.action));
  return panel("beliefs", chart.element, strip, html("div", { class: "spread" }, keys, reading));
}

function table(caption, rowNames, columnNames, rows, format) {
  return html("table", {}, html("caption", {}, caption),
    html("tr", {}, html("th"), ...columnNames.map((name) => html("th", { scope: "col" }, name))),
    ...rows.map((row, i) => html("tr", {}, html("th", { scope: "row" }, rowNames[i]),
      ...row.map((value) => html("td", {}, format(value))))));
}

function modelTables({ names: { states, actions, observations }, model, summary }) {
  if (!model) return [];
  const chance = (value) => quantity(value, 3);
  const sensor = (a) => (model.emission.length > 1 ? `Emissions after ${actions[a]}` : "Emissions");
  return [
    ...model.transition.map((rows, a) =>
      table(`Transitions under ${actions[a]}`, states, states, rows, chance)),
    ...model.emission.map((rows, a) => table(sensor(a), states, observations, rows, chance)),
    table(`Mean ${summary.values}s`, actions, states, model.reward, (x) => significant(x, 3)),
  ];
}
