// The page's words.

function planFigures({ summary, scene }) {
  const { certificate, segments } = summary;
  const gap = (metres) =>
    metres === null ? "–" : `≥ ${quantity(Math.floor(metres * 100) / 100, 2, "m")}`;
  const degree = segments[0].control_points.length - 1;
  return [
    ["Flight time", quantity(summary.duration, 2, "s"),
      `${counted(segments.length, "curve")} of degree ${degree}`],
    ["Cost", quantity(summary.cost, 2, "s"),
      `with arousal at weight ${plain(summary.arousal_weight)}`],
    ["Peak arousal", quantity(summary.peak_arousal, 2),
      `predicted; threshold ${quantity(scene.threshold, 2)}`],
    ["Clear of people", gap(certificate.people_gap_m),
      certificate.people_gap_m === null
        ? "nobody about"
        : "proved, beyond their safety distance"],
    ["Clear of obstacles", gap(certificate.obstacle_gap_m),
      certificate.obstacle_gap_m === null ? "there are none" : "proved, from the hull"],
    ["Search", quantity(summary.solve_ms, 1, "ms"), "on one core"],
  ];
}

function rejectedInWords(alternatives) {
  if (alternatives.length === 0) return "";
  const costs = alternatives.filter((a) => a.certified).map((a) => quantity(a.cost, 2, "s"));
  const unsafe = alternatives.length - costs.length;
  const parts = [
    costs.length > 0 && `costs ${costs.join(", ")}`,
    unsafe > 0 && `${unsafe} not certified`,
  ];
  return `Rejected, as the search left them: ${parts.filter(Boolean).join("; ")}.`;
}

function showPlanSummary(data) {
  const { title, summary, alternatives } = data;
  showOpening({
    title,
    tone: summary.certified ? "good" : "bad",
    verdict: summary.certified
      ? "Certified: clear and within limits at every instant"
      : `No plan: ${summary.reason}`,
    figures: summary.certified ? planFigures(data) : [],
    model: summary.arousal_model,
    notes: summary.notes,
  });
  byId("rejected").textContent = rejectedInWords(alternatives);
  for (const id of ["plots", "scrubber"]) byId(id).hidden = !summary.certified;
}
