// The page's words: the verdict, the headline figures, the notes and the controller's status.

const FAILURES = {
  timed_out: "Failed: ran out of time before the goal",
  collided: "Failed: collided",
  hit_ground: "Failed: hit the ground",
  left_bounds: "Failed: left the geofence",
  aborted: "Failed: the flight was stopped; see the notes",
  intruded: "Failed: came within someone’s safety distance",
  alarmed: "Failed: alarmed someone, and ran out of time before the goal",
};

// Update times run from microseconds on a GPU to seconds.
const milliseconds = (value) => quantity(value, value < 1 ? 3 : value < 10 ? 2 : 1, "ms");

function verdict({ outcome, reached_goal, alarmed_s, nearest_person_m }) {
  if (outcome === "alarmed" && reached_goal) return ["caution", "Arrived, but alarmed someone"];
  if (outcome !== "arrived") return ["bad", FAILURES[outcome] ?? `Failed: ${outcome}`];
  if (nearest_person_m === null) return ["good", "Arrived"];
  if (alarmed_s > 0) return ["caution", "Arrived, but predicted arousal passed the threshold"];
  return ["good", "Arrived, keeping clear of everyone"];
}

function headlineFigures({ summary, scene, people, minds, intruded }) {
  const limit = (key, common) => (anyoneHasOwn(people, key) ? "differs by person" : common);
  const distance = limit("distance", quantity(scene.safety_distance, 2, "m"));
  const threshold = minds?.adapts ? "adapts" : limit("threshold", quantity(scene.threshold, 2));
  const { p50, p99, max } = summary.update_ms;
  const nearest = summary.nearest_person_m;
  const alarmTone = summary.alarmed_s > 0 ? "caution" : "";
  return [
    ["Flight time", quantity(summary.flight_s, 1, "s"),
      `${quantity(summary.path_m, 1, "m")} flown`],
    ["Nearest person", quantity(nearest, 2, "m"),
      nearest === null ? "nobody about" : `limit ${distance}`, intruded ? "bad" : ""],
    ["Peak arousal", quantity(summary.peak_arousal, 2),
      `predicted; threshold ${threshold}`, alarmTone],
    ["Alarmed", quantity(summary.alarmed_s, 2, "s"), "over the threshold", alarmTone],
    minds
      ? ["Reward", quantity(summary.reward, 3), "progress less penalties"]
      : ["RMS jerk", quantity(summary.rms_jerk, 1, "m/s³"), "lower is smoother"],
    ["Median update", milliseconds(p50),
      `p99\u00a0${milliseconds(p99)}, max\u00a0${milliseconds(max)}`],
  ];
}

function showSummary(data) {
  const { title, summary, flight, moments } = data;
  const [tone, words] = verdict(summary);
  showOpening({
    title,
    tone,
    verdict: words,
    figures: headlineFigures(data),
    model: summary.arousal_model,
    notes: summary.notes,
  });
  byId("settings").textContent = [
    `Preset ${summary.preset}`,
    `${quantity(summary.samples, 0)} samples of ${summary.horizon} steps`,
    `${summary.backend.toUpperCase()} (${summary.device})`,
    `seed ${summary.seed}`,
    flight.t.length < moments &&
      `${quantity(flight.t.length, 0)} of ${quantity(moments, 0)} periods are shown`,
  ].filter(Boolean).join(" · ");
}

function showStatus({ flight }, time) {
  const status = flight.status[rowAt(flight, time)];
  const words = status.replaceAll("_", " ").replaceAll("+", ", ");
  byId("status").textContent = `Controller: ${words}`;
  byId("status").className = `dotted ${status === "ok" ? "good" : "caution"}`;
}
