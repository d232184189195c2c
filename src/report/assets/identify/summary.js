// The page's words: the verdict, the model's numbers and the models tried.

const HEADLINES = {
  identified: ["good", "Identified a model that beats the double integrator"],
  double_integrator: ["caution", "Nothing beat the double integrator"],
  too_little_excitation: ["bad", "Failed: too little excitation"],
  inconsistent_log: ["bad", "Failed: the log's columns disagree"],
};

// x's number, followed by those of the other axes that differ from it.
function byAxis(values, unit) {
  const [first, ...others] = values.map((value) => quantity(value, 2, unit));
  return [first, ...others.flatMap((text, i) => (text === first ? [] : `${"yz"[i]}:\u00a0${text}`))];
}

function headlineFigures(summary) {
  const { model, double_integrator: plainModel, horizon } = summary.held_out;
  const byVelocity = summary.command === "velocity";
  const figure = (name, value, ...details) => [name, value, details.filter(Boolean).join("; ")];
  const ifAny = (name, values, unit) =>
    values.some(Boolean) && `${name} ${byAxis(values, unit).join(", ")}`;
  return [
    figure(`Velocity error after ${plain(horizon)} s`, quantity(model.velocity_rms, 3, "m/s"),
      `double integrator ${quantity(plainModel.velocity_rms, 3, "m/s")}`),
    figure(`Position error after ${plain(horizon)} s`, quantity(model.position_rms, 3, "m"),
      `double integrator ${quantity(plainModel.position_rms, 3, "m")}`),
    figure("Gain", ...byAxis(summary.gain), `${summary.command} commands`,
      ifAny("drag", summary.drag, "/s"), ifAny("offset", summary.offset, byVelocity ? "m/s" : "m/s²")),
    figure("Lag", ...byAxis(summary.lag, "s"), ifAny("inner lag", summary.inner_lag, "s"),
      ifAny("lead", summary.lead, "s")),
    figure("Delay", quantity(summary.delay, 2, "s"), `in steps of ${plain(summary.step)} s`),
    summary.rate_limit === null
      ? figure("Rate limit", "none seen")
      : figure("Rate limit", quantity(summary.rate_limit, 2, byVelocity ? "m/s²" : "m/s³")),
  ];
}

function timeAccount({ logged, unknown, at_rest, fitted, held_out }) {
  const seconds = (value) => quantity(value, 1, "s");
  return `Of ${seconds(logged)} logged, ${seconds(fitted)} were fitted and ${seconds(held_out)} ` +
    `held out; ${seconds(at_rest)} at rest and ${seconds(unknown)} with missing values were left ` +
    "out. The model written is fitted again, to both parts.";
}

function showSummary(summary) {
  const [tone, headline] = HEADLINES[summary.outcome];
  showOpening({ title: "Identified dynamics", tone, verdict: headline, reason: summary.verdict,
    figures: summary.outcome === "identified" ? headlineFigures(summary) : [], notes: summary.notes });
  byId("candidates").append(...summary.candidates.map(({ terms, velocity_rms, chosen }) =>
    html("tr", { class: chosen ? "chosen" : "" },
      html("td", {}, chosen ? `${terms} (chosen)` : terms), html("td", {}, quantity(velocity_rms, 3)))));
  byId("sources").append(
    ...[...summary.sources, timeAccount(summary.seconds)].map((line) => html("p", {}, line)));
}
