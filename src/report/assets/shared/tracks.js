// Where things are at one time. A track has the columns t, x and y.

// Times that mean the same instant can differ by rounding.
const SAME_INSTANT_S = 1e-9;

const rowAt = (track, time) => Math.max(indexAtOrBefore(track.t, time + SAME_INSTANT_S), 0);

function positionOfRow({ x, y }, row) {
  return x[row] === null || y[row] === null ? null : [x[row], y[row]];
}

function positionAt(track, time) {
  const row = rowAt(track, time);
  const from = positionOfRow(track, row);
  const to = row + 1 < track.t.length && positionOfRow(track, row + 1);
  if (!from || !to) return from;
  const part = clamp((time - track.t[row]) / (track.t[row + 1] - track.t[row]), 0, 1);
  return from.map((value, axis) => value + part * (to[axis] - value));
}

function isPresent({ t }, time) {
  return t[0] - SAME_INSTANT_S <= time && time <= t.at(-1) + SAME_INSTANT_S;
}

function isAlarmed({ scene, flight }, row) {
  return flight.alarmed ? flight.alarmed[row] : flight.arousal[row] > scene.threshold;
}

// The highest arousal; failing that the closest approach; failing that mid-flight.
function mostTellingTime({ flight }) {
  const [, peak] = extent(flight.arousal);
  if (peak > 0) return flight.t[flight.arousal.indexOf(peak)];
  const [closest] = extent(flight.nearest);
  return flight.t[closest < Infinity ? flight.nearest.indexOf(closest) : flight.t.length >> 1];
}
