// The fit's page: whether to trust the model, and where.

const percent = (share) => quantity(share === null ? null : 100 * share, 0, "%");

function showVerdict({ title, summary }) {
  const forComparison = ["printed", "least-squares"].includes(summary.method);
  const [tone, words] = summary.outcome === "refused" ? ["bad", "Refused: these data cannot support a model"]
    : forComparison ? ["caution", "Fitted for comparison: not safe to fly with"]
    : ["good", "Fitted: the model predicts held-out data"];
  showOpening({ title, tone, verdict: words, reason: summary.reason ?? "",
    figures: summary.samples === 0 ? [] : headlineFigures(summary),
    notes: [...(summary.synthetic ? ["The study is synthetic: no person was measured."] : []), ...summary.notes] });
}

function headlineFigures({ subjects, samples, coverage, ...summary }) {
  const [lowest, highest] = coverage.height.map((height) => quantity(height, 1));
  return [
    ["Held-out gain", percent(summary.held_out_gain), "of the variance, mean of subjects"],
    ["Subjects", subjects.length, `${quantity(samples, 0)} samples; ${summary.method} method`],
    ["Lag", quantity(summary.lag, 2, "s"), "from motion to response"],
    ["Nearest covered", quantity(coverage.distance[0], 2, "m"),
      summary.range === null ? "the model has no range" : `no arousal beyond ${quantity(summary.range, 0, "m")}`],
    ["Heights covered", `${lowest === highest ? lowest : `${lowest} to ${highest}`}\u00a0m`, "above the head"],
    ["Speed covered", quantity(coverage.speed, 1, "m/s"), "the fastest near approach"],
  ];
}

function showMaps({ by_approach: map, from_above: plan }) {
  const most = Math.max(extent(map.measured)[1], 1e-9);
  const shared = { map, most, colour: "violet", hatched: true, across: "distance, m", up: "approach speed, m/s" };
  byId("maps").append(
    heatMap({ ...shared, title: "Predicted arousal", values: map.predicted,
      caption: "From the worst bearing, near head height." }),
    heatMap({ ...shared, title: "Measured arousal", values: map.measured,
      caption: "The mean of the responders, distractions included." }),
    heatMap({ ...shared, map: plan, title: "A hovering robot, from above", values: plan.predicted,
      most: Math.max(extent(plan.predicted)[1], 1e-9),
      caption: "Predicted. The person is in the middle, and faces right.", across: "ahead, m", up: "to the left, m" }));
}

function linkedCharts(parent, list) {
  const onPick = (x) => charts.forEach((chart) => chart.showCursor(x));
  const charts = list.map((options) => new LineChart({ ...options, onPick }));
  parent.append(...charts.map((chart) => chart.element));
  return charts;
}

function showSubject({ summary, traces }, index) {
  const [subject, trace] = [summary.subjects[index], traces[index]];
  byId("subject").value = index;
  [...byId("subjects").children].forEach((bar, i) => bar.setAttribute("aria-pressed", i === index));
  byId("subject-facts").textContent = [
    `held-out gain ${percent(subject.held_out_gain)}`,
    subject.gain > 0 ? `responds ${quantity(subject.gain, 2)} × the mean` : "left out",
    `attending ${percent(subject.attentive_share)}`,
  ].join(" · ");
  byId("traces").replaceChildren(trace?.time.length ? "" : html("small", {}, "Not drawn."));
  if (!trace?.time.length) return;
  const shared = { x: trace.time, xUnit: "s", format: (value) => quantity(value, 2) };
  linkedCharts(byId("traces"), [
    { ...shared, title: "Arousal", series: [
      { name: "predicted", colour: "violet", values: trace.predicted },
      { name: "measured", colour: "slate", values: trace.measured }] },
    { ...shared, title: "Probability of attending, while the robot is in range",
      series: [{ colour: "teal", values: trace.attention }] },
  ]);
}

function showSubjects(data) {
  const { subjects } = data.summary;
  const [low, high] = extent([0, 1, ...subjects.map((subject) => subject.held_out_gain)]);
  const height = (gain) => `${(100 * gain) / (high - low)}%`;
  subjects.forEach(({ name, gain, held_out_gain: held }, index) => {
    const colour = gain === 0 ? "slate" : held > 0 ? "blue" : "red";
    const style = `--tone: var(--${colour}); bottom: ${height(Math.min(held, 0) - low)}; height: ${height(Math.abs(held))}`;
    const words = `${name}: ${percent(held)}`;
    const bar = html("button", { type: "button", title: words, "aria-label": words }, html("i", { style }));
    bar.addEventListener("click", () => showSubject(data, index));
    byId("subjects").append(bar);
    byId("subject").append(html("option", { value: index }, name));
  });
  byId("subject").addEventListener("change", ({ target }) => showSubject(data, Number(target.value)));
  showSubject(data, 0);
}

function showSearches({ lags, summary }) {
  const likelihoods = summary.penalised_likelihoods;
  if (lags.length > 0) {
    linkedCharts(byId("searches"), [{ title: "Variance explained at each lag", x: lags.map(([lag]) => lag), xUnit: "s",
      series: [{ colour: "blue", values: lags.map(([, explained]) => explained) }],
      format: (value) => quantity(value, 3) }])[0].showCursor(summary.lag);
  }
  if (likelihoods.length > 0) {
    linkedCharts(byId("searches"), [{ title: "Penalised log-likelihood a sample, by iteration of EM",
      x: likelihoods.map((_, i) => i + 1), xUnit: "", series: [{ colour: "teal", values: likelihoods }],
      format: (value) => quantity(value, 4) }])[0].showCursor(likelihoods.length);
  }
  byId("searches").hidden = lags.length + likelihoods.length === 0;
}

const data = pageData();
showVerdict(data);
byId("details").hidden = data.summary.samples === 0;
if (data.summary.samples > 0) {
  showMaps(data);
  showSubjects(data);
  showSearches(data);
}
