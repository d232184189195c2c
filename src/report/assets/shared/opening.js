// Fills in opening.html.

// `tone` is good, caution or bad. A figure is [name, value, detail, tone?]; without any, their card
// is left out. `model` names the arousal model, if the figures rest on one.
function showOpening({ title, tone, verdict, reason = "", figures, model, notes }) {
  document.title = `${title} · Berth`;
  byId("title").textContent = title;
  byId("verdict").textContent = verdict;
  byId("verdict").className = `dotted ${tone}`;
  byId("reason").textContent = reason;
  byId("headline").hidden = figures.length === 0;
  byId("figures").append(...figures.map(([name, value, detail, figureTone = ""]) =>
    html("div", { class: figureTone }, html("dt", {}, name),
      html("dd", {}, html("b", {}, value), html("small", {}, detail)))));
  byId("arousal-source").textContent = model ? `Arousal is predicted. Model: ${model}` : "";
  byId("notes").append(...notes.map((note) => html("li", {}, note)));
  byId("notes").hidden = notes.length === 0;
}
