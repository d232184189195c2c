// The page's words: the verdict, the headline figures, the notes and what was left out.

const CAUSES = { gap: "gap", lost_contact: "lost contact", too_short: "too short" };
const MOST_INTERRUPTIONS_SHOWN = 30;

function duration(seconds) {
  if (seconds < 120) return quantity(seconds, 1, "s");
  return seconds < 7200 ? quantity(seconds / 60, 1, "min") : quantity(seconds / 3600, 1, "h");
}

function verdict({ usable_s, duration_s, interruption_count }) {
  if (usable_s === 0) return ["bad", "Failed: nothing could be decomposed"];
  if (interruption_count === 0) return ["good", "Decomposed, with contact throughout"];
  const tone = usable_s < 0.95 * duration_s ? "caution" : "good";
  return [tone, `Decomposed, with ${duration(duration_s - usable_s)} left out`];
}

function headlineFigures(summary) {
  const [rise, decay] = summary.tau.map((seconds) => quantity(seconds, 2));
  return [
    ["Length", duration(summary.duration_s), `at ${quantity(summary.rate, 1, "Hz")}`],
    ["Usable", quantity((100 * summary.usable_s) / summary.duration_s, 1, "%"),
      `contact lost for ${duration(summary.lost_contact_s)}`],
    ["Tonic level", quantity(summary.mean_tonic, 2, "µS"), "mean"],
    ["Peak activation", quantity(summary.peak_activation, 2, "µS"), "of the phasic driver"],
    ["Rise, decay", summary.usable_s > 0 ? `${rise}, ${decay}\u00a0s` : "–",
      `τ, ${summary.tau_source}`],
    ["Criterion", quantity(summary.criterion, 3), "lower is more distinct"],
  ];
}

function showInterruptions({ interruptions, interruption_count: count }, onPick) {
  const shown = [...interruptions]
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .slice(0, MOST_INTERRUPTIONS_SHOWN)
    .sort((a, b) => a.start - b.start);
  byId("left-out").hidden = count === 0;
  byId("left-out-count").textContent =
    count > shown.length ? `The ${shown.length} longest of ${quantity(count, 0)}` : "";
  for (const { cause, start, end } of shown) {
    const button = html("button", { type: "button" },
      `${quantity(start, 1, "s")}: ${CAUSES[cause]}, ${duration(end - start)}`);
    button.addEventListener("click", () => onPick(start));
    byId("interruptions").append(button);
  }
}

function showSummary(summary) {
  const [tone, words] = verdict(summary);
  showOpening({ title: summary.recording, tone, verdict: words, figures: headlineFigures(summary),
    notes: summary.notes });
  byId("source").textContent = [
    `Read as ${summary.device}: ${summary.column}, in ${summary.unit}`,
    `${quantity(summary.samples, 0)} samples, all in eda.csv`,
    "continuous decomposition after Benedek and Kaernbach (2010)",
  ].join(" · ");
}
