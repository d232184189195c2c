// The study's page: what each subject will see.

function passDrawing({ points }) {
  const pairs = points.flatMap((x, i) => (i % 2 ? [] : [[x, -points[i + 1]]]));
  const [cx, cy] = pairs[0];
  return [svg("path", { class: "pass", d: polyline(pairs) }), svg("circle", { class: "start", cx, cy, r: 0.4 })];
}

function showSchedule(passes) {
  byId("plan").replaceChildren(
    ...multiplesWithin(5, 30, 5).map((r) => svg("circle", { class: "ring", r })),
    ...passes.flatMap(passDrawing),
    svg("path", { class: "person", d: "M1,0L-0.6,0.7V-0.7Z" }));
  byId("passes").replaceChildren(...passes.map(({ start, speed, miss, altitude }, i) =>
    html("tr", {}, ...[i + 1, quantity(start, 0), quantity(speed, 1), quantity(miss, 2), quantity(altitude, 2)]
      .map((cell) => html("td", {}, cell)))));
}

const { summary, schedules } = pageData();
showOpening({ title: "study", tone: "good", figures: [],
  verdict: `${summary.passes} passes for each of ${summary.subjects} subjects, ` +
    `in up to ${Math.ceil(summary.longest_session_s / 60)} minutes`,
  notes: ["paths.csv is for a VR engine. The responses in study.csv and raw/ are synthetic: no person was measured."] });
byId("subject").append(...schedules.map((_, i) => html("option", { value: i }, i + 1)));
byId("subject").addEventListener("change", ({ target }) => showSchedule(schedules[target.value]));
showSchedule(schedules[0]);
