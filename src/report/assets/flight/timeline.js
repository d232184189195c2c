// Owns the current time: the slider, playback and the strip of events beneath them.

const PLAYBACK_RATES = [0.25, 1, 4, 16, 64, 256];
const LONGEST_REPLAY_S = 90;
const EVENT_BINS = 500;

class Timeline {
  constructor(data, onChange) {
    this.flight = data.flight;
    this.onChange = onChange;
    [this.start, this.end] = [this.flight.t[0], this.flight.t.at(-1)];
    this.animation = null;
    this.#setUpControls();
    byId("events").setAttribute("viewBox", `0 0 ${EVENT_BINS} 2`);
    this.#markEvents(0, "bad", "Alarmed", (row) => isAlarmed(data, row));
    this.#markEvents(1, "caution", "Controller not ok", (row) => this.flight.status[row] !== "ok");
  }

  seek(time) {
    this.#pause();
    this.#moveTo(time);
  }

  #setUpControls() {
    const slider = byId("time");
    // The slider counts rows, so that an arrow key steps one control period.
    slider.max = this.flight.t.length - 1;
    slider.addEventListener("input", () => this.seek(this.flight.t[slider.valueAsNumber]));
    byId("play").disabled = slider.disabled = this.start === this.end;
    byId("play").addEventListener("click", () => this.#toggle());
    slider.addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      this.#toggle();
    });
    const fits = (rate) => rate >= 1 && (this.end - this.start) / rate <= LONGEST_REPLAY_S;
    byId("rate").append(...PLAYBACK_RATES.map((value) => html("option", { value }, `${value}×`)));
    byId("rate").value = PLAYBACK_RATES.find(fits) ?? PLAYBACK_RATES.at(-1);
    // A steady width keeps the slider still under the pointer.
    byId("clock").style.minWidth = `${this.#clockText(this.end).length}ch`;
  }

  #markEvents(lane, tone, name, happensAt) {
    const rows = this.flight.t.length;
    const bins = new Set();
    for (let row = 0; row < rows; ++row) {
      if (!happensAt(row)) continue;
      const first = Math.floor((row / rows) * EVENT_BINS);
      for (let bin = first; bin < ((row + 1) / rows) * EVENT_BINS; ++bin) bins.add(bin);
    }
    const d = [...bins].map((bin) => `M${bin},${lane + 0.5}h1`).join("");
    byId("events").append(svg("path", { class: tone, d }, svg("title", {}, name)));
  }

  #clockText(time) {
    const period = this.flight.t[1] - this.start;
    return quantity(time, period < 0.099 ? 2 : 1, "s");
  }

  #moveTo(time) {
    this.time = clamp(time, this.start, this.end);
    const text = this.#clockText(this.time);
    byId("time").value = rowAt(this.flight, this.time);
    byId("time").setAttribute("aria-valuetext", text);
    byId("clock").textContent = text;
    this.onChange(this.time);
  }

  #toggle() {
    if (this.animation === null) this.#play();
    else this.#pause();
  }

  #play() {
    if (this.time === this.end) this.#moveTo(this.start);
    let previous = null;
    const advance = (now) => {
      this.#moveTo(this.time + ((now - (previous ?? now)) / 1000) * Number(byId("rate").value));
      previous = now;
      if (this.time === this.end) this.#pause();
      else this.animation = requestAnimationFrame(advance);
    };
    this.animation = requestAnimationFrame(advance);
    byId("play").textContent = "Pause";
  }

  #pause() {
    cancelAnimationFrame(this.animation);
    this.animation = null;
    byId("play").textContent = "Play";
  }
}
