// The page's data, and what it says about one moment. Metres, seconds and radians; a number that
// was not finite, or does not apply, is null.
//
//   title, summary  the scenario's name, and the contents of summary.json
//   scene           axes, start, goal, goal_tolerance, bounds {min, max} or null,
//                   discs [[x, y, r]], polygons [[[x, y]]], vehicle_radius, safety_distance,
//                   threshold
//   flight          columns t, x, y, z, speed, arousal, nearest, update_ms, status, costs {name},
//                   and alarmed, where thresholds differ between people
//   people          [{id, threshold, distance, t, x, y, heading}], each present from their first t
//                   to their last; a null threshold or distance is the scene's
//   intruded        whether the vehicle entered a safety distance
//   minds           null, or model, adapts, states, and columns threshold and beliefs [[]] for
//                   whoever is most aroused; if it adapts, scene.threshold is null
//   moments         how many the flight had; the columns of a long one hold only some
//   snapshots       [{t, plan, rollouts, route}], each path packed

const PACKING_BASE = 32;

const anyoneHasOwn = (people, key) => people.some((person) => person[key] !== null);

// A packed path is steps dx, dy, ... in centimetres, from the drone at the snapshot's time. The
// steps 0, -1, 1, -2, ... are numbered 0, 1, 2, 3, ..., and written in base 32, lowest digit first.
// "?" is the digit 0, and 32 is added to every digit but a number's last.
function unpackPath(text, origin) {
  const points = [];
  const offset = [0, 0];
  let [axis, code, scale] = [0, 0, 1];
  for (const letter of text) {
    const digit = letter.charCodeAt(0) - "?".charCodeAt(0);
    code += (digit % PACKING_BASE) * scale;
    scale *= PACKING_BASE;
    if (digit >= PACKING_BASE) continue;
    offset[axis] += code % 2 ? -(code + 1) / 2 : code / 2;
    if (axis === 1) points.push([origin[0] + offset[0] / 100, origin[1] + offset[1] / 100]);
    [axis, code, scale] = [1 - axis, 0, 1];
  }
  return points;
}

// The latest sampled paths at or before `time`, in the scene's coordinates.
function sampledPathsAt({ flight, snapshots }, time) {
  const snapshot = snapshots.findLast(({ t }) => t <= time + SAME_INSTANT_S);
  const origin = snapshot && positionAt(flight, snapshot.t);
  if (!origin) return { plan: [], rollouts: [], route: [] };
  const fromDrone = (text) => [origin, ...unpackPath(text, origin)];
  return {
    plan: fromDrone(snapshot.plan),
    rollouts: snapshot.rollouts.map(fromDrone),
    route: unpackPath(snapshot.route, origin),
  };
}
