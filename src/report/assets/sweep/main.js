// The sweep's headline, and the parts of its page.

const HEADLINE_METRICS = 6;

function designInWords(summary, design) {
  return [
    `${counted(summary.settings, "setting")} with ${counted(summary.seeds, "seed")}`,
    ...design.parameters.filter((parameter) => !design.varied.includes(parameter))
      .map(({ key, labels }) => `${key} = ${shortened(labels[0], 60)}`),
    ...Object.entries(summary.outcomes).filter(([name]) => name !== "arrived")
      .map(([name, number]) => `${name.replaceAll("_", " ")}: ${quantity(number, 0)}`),
  ].join(" · ");
}

function showHeadline({ title, summary, metrics, arrived }, design) {
  const { runs, outcomes, notes } = summary;
  showOpening({
    title,
    tone: outcomes.error ? "bad" : (outcomes.arrived ?? 0) < runs ? "caution" : "good",
    verdict: `${quantity(arrived, 0)} of ${counted(runs, "flight")} arrived`,
    reason: designInWords(summary, design),
    figures: metrics.slice(0, HEADLINE_METRICS).map(({ column, title: name, unit }) => {
      const estimate = summary.metrics[column];
      const interval = intervalText(estimate);
      return [name, amount(estimate.mean, unit), interval ? `mean; 95%: ${interval}` : "mean"];
    }),
    notes,
  });
}

function showSweep(data) {
  const design = new Design(data);
  const runs = new RunTable(data, design);
  showHeadline(data, design);
  showPareto(data, design, (run) => runs.pick(run));
  showEffects(data);
  showHeatMaps(data);
}

showSweep(pageData());
