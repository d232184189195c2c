// Ties the parts of the flight page to one time cursor.

function showFlight(data) {
  showSummary(data);
  const map = new FlightMap(data);
  const plots = flightPlots(data, (time) => timeline.seek(time));
  byId("plots").append(...plots.map((plot) => plot.element));
  const timeline = new Timeline(data, (time) => {
    map.show(time);
    showStatus(data, time);
    for (const plot of plots) plot.showCursor(time);
  });
  timeline.seek(mostTellingTime(data));
}

showFlight(pageData());
