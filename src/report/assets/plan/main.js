// The data is the flight page's, sampled from the plan, and also:
//
//   alternatives  [{path: [[x, y]], cost, certified}]
//   rates         columns speed and acceleration, as their limits measure them; max_speed,
//                 max_acceleration, each_axis

function planPlots({ scene, flight, people, rates }, onPick) {
  const plot = (title, colour, values, unit, name, value) => new LineChart({
    title, x: flight.t, xUnit: "s", series: [{ colour, values }], limit: { name, value },
    format: (number) => quantity(number, 2, unit), onPick,
  });
  return [
    people.length > 0 &&
      plot("Predicted arousal", "violet", flight.arousal, "", "threshold", scene.threshold),
    people.length > 0 &&
      plot("Nearest person", "amber", flight.nearest, "m", "safety distance", scene.safety_distance),
    plot(rates.each_axis ? "Speed, faster of x and y" : "Horizontal speed", "blue", rates.speed,
      "m/s", "limit", rates.max_speed),
    plot(rates.each_axis ? "Acceleration, hardest axis" : "Acceleration, horizontal or vertical",
      "teal", rates.acceleration, "m/s²", "limit", rates.max_acceleration),
    scene.axes === 3 && plot("Altitude", "blue", flight.z, "m"),
  ].filter(Boolean);
}

function showPlan(data) {
  showPlanSummary(data);
  const { t } = data.flight;
  const slider = setAttributes(byId("time"), { max: t.length - 1 });
  const show = (row) => {
    slider.value = row;
    byId("clock").textContent = quantity(t[row], 2, "s");
    map.show(t[row]);
    for (const plot of plots) plot.showCursor(t[row]);
  };
  const showSlider = () => show(slider.valueAsNumber);
  const map = new SceneMap(data, planOverlay(data, showSlider));
  const showTime = (time) => show(rowAt(data.flight, time));
  const plots = data.summary.certified ? planPlots(data, showTime) : [];
  byId("plots").append(...plots.map((plot) => plot.element));
  slider.addEventListener("input", showSlider);
  showTime(mostTellingTime(data));
}

showPlan(pageData());
