// Which plots a flight gets.

const COST_COLOURS = {
  progress: "blue",
  effort: "teal",
  arousal: "violet",
  people: "amber",
  obstacles: "slate",
};

// Percentages of the summed magnitudes, since effort can be negative. Each keeps its sign.
function costShares({ t, costs }) {
  const names = Object.keys(COST_COLOURS);
  const totals = t.map((_, row) =>
    names.some((name) => costs[name][row] === null)
      ? null
      : names.reduce((sum, name) => sum + Math.abs(costs[name][row]), 0));
  return names.map((name) => ({
    name,
    colour: COST_COLOURS[name],
    values: totals.map((total, row) => (total ? (100 * costs[name][row]) / total : null)),
  }));
}

const STATE_COLOURS = ["teal", "amber", "red", "violet", "blue", "green", "slate"];

function beliefPlot({ model, states, beliefs }) {
  return {
    id: "belief",
    title: "Belief about the most aroused person",
    caption: `Simulated people, by ${model}`,
    series: states.map((name, s) =>
      ({ name, colour: STATE_COLOURS[s % STATE_COLOURS.length], values: beliefs[s] })),
    stacked: true,
    format: (value) => quantity(value, 2),
  };
}

function flightPlots({ summary, scene, flight, people, minds }, onPick) {
  const metres = (value) => quantity(value, 2, "m");
  const named = (name, key) => (anyoneHasOwn(people, key) ? `common ${name}` : name);
  const plots = [
    {
      id: "arousal",
      title: "Predicted arousal",
      caption: `Model: ${summary.arousal_model}`,
      series: [
        { colour: "violet", values: flight.arousal },
        ...(minds?.adapts ? [{ name: "threshold", colour: "red", values: minds.threshold }] : []),
      ],
      limit: { name: named("threshold", "threshold"), value: scene.threshold },
      format: (value) => quantity(value, 2),
    },
    minds && beliefPlot(minds),
    people.length > 0 && {
      id: "nearest",
      title: "Nearest person",
      series: [{ colour: "amber", values: flight.nearest }],
      limit: { name: named("safety distance", "distance"), value: scene.safety_distance },
      format: metres,
    },
    {
      id: "speed",
      title: "Speed",
      series: [{ colour: "blue", values: flight.speed }],
      format: (value) => quantity(value, 2, "m/s"),
    },
    scene.axes === 3 && {
      id: "altitude",
      title: "Altitude",
      series: [{ colour: "blue", values: flight.z }],
      format: metres,
    },
    {
      id: "update",
      title: "Update time",
      series: [{ colour: "teal", values: flight.update_ms }],
      format: milliseconds,
    },
    {
      id: "costs",
      title: "Share of the plan’s cost, by magnitude",
      series: costShares(flight),
      stacked: true,
      format: (value) => quantity(value, 0, "%"),
    },
  ];
  return plots.filter(Boolean).map(({ id, ...options }) => {
    const chart = new LineChart({ ...options, x: flight.t, xUnit: "s", onPick });
    chart.element.id = `plot-${id}`;
    return chart;
  });
}
