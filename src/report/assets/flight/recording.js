// The page's data, and what it says about one moment. Metres, seconds and radians; a number that
// was not finite, or does not apply, is null.
//
//   title, summary  the scenario's name, and the contents of summary.json
//   scene           axes, start, goal, goal_tolerance, bounds {min, max} or null,
//                   discs [[x, y, r]], polygons [[[x, y]]], vehicle_radius, safety_distance,
//                   threshold
//   flight          columns t, x, y, z, speed, arousal, nearest, update_ms, status, costs {name}
//   people          [{id, t, x, y, heading}], each present from their first t to their last
//   snapshots       [{t, plan, rollouts}]; a path is dx, dy, ... in centimetres from the drone at t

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
  return scene.threshold !== null && flight.arousal[row] > scene.threshold;
}

// The latest sampled paths at or before `time`, in the scene's coordinates.
function sampledPathsAt({ flight, snapshots }, time) {
  const snapshot = snapshots.findLast(({ t }) => t <= time + SAME_INSTANT_S);
  const origin = snapshot && positionAt(flight, snapshot.t);
  if (!origin) return { plan: [], rollouts: [] };
  const decode = (offsets) => {
    const points = [origin];
    for (let i = 0; i + 1 < offsets.length; i += 2) {
      points.push([origin[0] + offsets[i] / 100, origin[1] + offsets[i + 1] / 100]);
    }
    return points;
  };
  return { plan: decode(snapshot.plan), rollouts: snapshot.rollouts.map(decode) };
}

// The highest arousal; failing that the closest approach; failing that mid-flight.
function mostTellingTime({ flight }) {
  const [, peak] = extent(flight.arousal);
  if (peak > 0) return flight.t[flight.arousal.indexOf(peak)];
  const [closest] = extent(flight.nearest);
  return flight.t[closest < Infinity ? flight.nearest.indexOf(closest) : flight.t.length >> 1];
}
