// The flight from above. Positions become pixels here, in doubles: SVG's own single precision
// would round a UTM northing to half a metre.

const MAP_PADDING_PX = 26;
const SMALLEST_VIEW_M = 6;
const TRAIL_AGES_S = [0, 0.5, 1, 1.5];

const circle = (kind, r, [cx, cy] = [0, 0]) => svg("circle", { class: kind, r, cx, cy });
const shape = (kind, d = "") => svg("path", { class: kind, d });

function droneIcon(hullRadius) {
  const rotors = [[-5, -5], [5, -5], [5, 5], [-5, 5]].map((at) => circle("rotor", 3.2, at));
  return svg("g", { class: "drone" }, circle("hull", hullRadius),
    shape("arms", "M-5,-5L5,5M5,-5L-5,5"), ...rotors);
}

// Faces +x. Shrinks with the safety circle, so that a crowd seen from afar stays legible.
function personIcon(safetyRadius) {
  const r = clamp(safetyRadius * 0.33, 2.2, 5);
  return svg("g", { class: "person" }, circle("safety", safetyRadius), circle("body", r),
    shape("nose", `M${0.4 * r},${-0.9 * r}L${2.2 * r},0L${0.4 * r},${0.9 * r}Z`));
}

function showLegend(data) {
  const { scene, flight, people, snapshots } = data;
  const stroke = (kind) => shape(kind, "M-8,0H8");
  const entries = [
    ["Drone", droneIcon(0), true],
    ["Flown", stroke("flown"), true],
    ["Still to fly", stroke("route"), true],
    ["Alarmed", shape("alarmed", "M-5,0H5"), flight.t.some((_, row) => isAlarmed(data, row))],
    ["Plan", stroke("plan"), snapshots.length],
    ["Rollouts", shape("rollout", "M-9,0L9,-6M-9,0H9M-9,0L9,6"), snapshots.length],
    ["Person, safety distance", personIcon(9), people.length],
    ["Obstacle", circle("obstacle", 6), scene.discs.length + scene.polygons.length],
    ["Geofence", stroke("geofence"), scene.bounds],
  ];
  for (const [name, icon, inUse] of entries) {
    if (!inUse) continue;
    byId("legend").append(html("li", {}, svg("svg", { viewBox: "-10 -10 20 20" }, icon), name));
  }
}

// A box is [[least x, greatest x], [least y, greatest y]]; its two corners stand for its contents.
const boxAround = (points) => [0, 1].map((axis) => extent(points.map((point) => point[axis])));
const cornersOf = ([xs, ys]) => [[xs[0], ys[0]], [xs[1], ys[1]]];
const trackCorners = ({ x, y }) => cornersOf([extent(x), extent(y)]);

// `close` is the flight and what stands near it: a wide geofence must not shrink it to a dot.
function framings({ scene, flight, people }) {
  const journey = [scene.start, scene.goal, ...trackCorners(flight)];
  const surroundings = [
    ...(scene.bounds ? [scene.bounds.min, scene.bounds.max] : []),
    ...scene.discs.flatMap(([x, y, r]) => [[x - r, y - r], [x + r, y + r]]),
    ...scene.polygons.flat(),
    ...people.flatMap(trackCorners),
  ];
  const box = boxAround(journey);
  const reach = 0.4 * Math.max(SMALLEST_VIEW_M, ...box.map(([low, high]) => high - low));
  const near = surroundings.filter((point) =>
    box.every(([low, high], axis) => low - reach <= point[axis] && point[axis] <= high + reach));
  return {
    close: boxAround([...journey, ...near]),
    whole: boxAround([...journey, ...surroundings]),
    differ: near.length < surroundings.length,
  };
}

class FlightMap {
  constructor(data) {
    this.data = data;
    this.time = data.flight.t[0];
    const { close, whole, differ } = framings(data);
    this.box = close;
    const toggle = byId("whole-scene");
    toggle.hidden = !differ;
    toggle.addEventListener("click", () => {
      this.box = this.box === close ? whole : close;
      toggle.setAttribute("aria-pressed", this.box === whole);
      this.#draw();
    });
    showLegend(data);
    drawAtEverySize(byId("map-frame"), (width, height) => {
      this.size = [width, height];
      this.#draw();
    });
  }

  show(time) {
    this.time = time;
    if (!this.size) return;
    this.#showDrone();
    this.#showPeople();
    const { plan, rollouts } = sampledPathsAt(this.data, time);
    this.plan.setAttribute("d", this.#outline(plan));
    this.rollouts.replaceChildren(...rollouts.map((path) => shape("rollout", this.#outline(path))));
  }

  #draw() {
    this.centre = this.box.map(([low, high]) => (low + high) / 2);
    this.pixelsPerMetre = Math.min(...this.box.map(([low, high], axis) =>
      Math.max(this.size[axis] - 2 * MAP_PADDING_PX, 1) / Math.max(high - low, SMALLEST_VIEW_M)));
    this.route = this.#thinnedRoute();
    this.flown = shape("flown");
    this.plan = shape("plan");
    this.rollouts = svg("g");
    this.trails = shape("trail");
    this.crowd = svg("g");
    this.personIcons = new Map();
    this.drone = droneIcon(this.data.scene.vehicle_radius * this.pixelsPerMetre);
    const gridStep = roundStep(40 / this.pixelsPerMetre);
    byId("map").replaceChildren(
      this.#graticule(gridStep), this.#scenery(), this.trails, this.rollouts, this.#alarms(),
      shape("route", polyline(this.route.pixels)), this.flown, this.plan, this.#endpoints(),
      this.crowd, this.drone, this.#scaleBar(gridStep));
    this.show(this.time);
  }

  #toPixel([x, y]) {
    return [
      this.size[0] / 2 + (x - this.centre[0]) * this.pixelsPerMetre,
      this.size[1] / 2 - (y - this.centre[1]) * this.pixelsPerMetre,
    ];
  }

  #outline(points) {
    return polyline(points.map((point) => this.#toPixel(point)));
  }

  // Rows less than a pixel apart are dropped, unless an alarm starts or ends at them.
  #thinnedRoute() {
    const { flight } = this.data;
    const route = { t: [], pixels: [], alarmed: [] };
    flight.t.forEach((time, row) => {
      const position = positionOfRow(flight, row);
      if (!position) return;
      const [x, y] = this.#toPixel(position);
      const alarmed = isAlarmed(this.data, row);
      const last = route.pixels.at(-1);
      if (alarmed === route.alarmed.at(-1) && Math.hypot(x - last[0], y - last[1]) < 1) return;
      route.t.push(time);
      route.pixels.push([x, y]);
      route.alarmed.push(alarmed);
    });
    return route;
  }

  #alarms() {
    const { pixels, alarmed } = this.route;
    const steps = pixels.map((_, i) => (alarmed[i] ? polyline(pixels.slice(i, i + 2)) : ""));
    return shape("alarmed", steps.join(""));
  }

  #graticule(step) {
    const [width, height] = this.size;
    const [xs, ys] = this.centre.map((middle, axis) => {
      const half = this.size[axis] / 2 / this.pixelsPerMetre;
      return multiplesWithin(middle - half, middle + half, step);
    });
    return shape("graticule", [
      ...xs.map((x) => `M${this.#toPixel([x, 0])[0]},0V${height}`),
      ...ys.map((y) => `M0,${this.#toPixel([0, y])[1]}H${width}`),
    ].join(""));
  }

  #scaleBar(metres) {
    const length = metres * this.pixelsPerMetre;
    return svg("g", { transform: `translate(12,${this.size[1] - 10})` },
      shape("scale-bar", `M0,-4V0H${length}V-4`),
      svg("text", { x: length + 6, y: 1 }, `${plain(metres)} m`));
  }

  #scenery() {
    const { bounds, discs, polygons } = this.data.scene;
    const group = svg("g");
    if (bounds) {
      const { min, max } = bounds;
      const corners = [min, [max[0], min[1]], max, [min[0], max[1]]];
      group.append(shape("geofence", `${this.#outline(corners)}Z`));
    }
    for (const [x, y, r] of discs) {
      group.append(circle("obstacle", r * this.pixelsPerMetre, this.#toPixel([x, y])));
    }
    for (const corners of polygons) group.append(shape("obstacle", `${this.#outline(corners)}Z`));
    return group;
  }

  // The labels sit on opposite sides, so that they stay apart when the goal is above the start.
  #endpoints() {
    const { start, goal, goal_tolerance } = this.data.scene;
    const goalRadius = Math.max(goal_tolerance * this.pixelsPerMetre, 6);
    const label = (text, [x, y], dy) => svg("text", { x, y, dy, "text-anchor": "middle" }, text);
    const [from, to] = [this.#toPixel(start), this.#toPixel(goal)];
    return svg("g", {}, circle("goal", goalRadius, to), circle("start", 4.5, from),
      label("Start", from, 20), label("Goal", to, -goalRadius - 6));
  }

  #showDrone() {
    const position = positionAt(this.data.flight, this.time);
    const flown = this.route.pixels.slice(0, rowAt(this.route, this.time) + 1);
    this.drone.setAttribute("visibility", position ? "visible" : "hidden");
    if (position) {
      flown.push(this.#toPixel(position));
      this.drone.setAttribute("transform", `translate(${pixelPair(flown.at(-1))})`);
    }
    this.flown.setAttribute("d", polyline(flown));
  }

  #showPeople() {
    let trails = "";
    for (const person of this.data.people) {
      const position = isPresent(person, this.time) && positionAt(person, this.time);
      if (!position) {
        this.personIcons.get(person)?.remove();
        this.personIcons.delete(person);
        continue;
      }
      // The screen's y points down, which reverses angles.
      const degrees = (-person.heading[rowAt(person, this.time)] * 180) / Math.PI;
      this.#iconOf(person).setAttribute("transform",
        `translate(${pixelPair(this.#toPixel(position))}) rotate(${degrees.toFixed(0)})`);
      trails += this.#outline(
        TRAIL_AGES_S.map((age) => positionAt(person, this.time - age)).filter(Boolean));
    }
    this.trails.setAttribute("d", trails);
  }

  #iconOf(person) {
    if (!this.personIcons.has(person)) {
      const icon = personIcon(this.data.scene.safety_distance * this.pixelsPerMetre);
      icon.append(svg("title", {}, person.id));
      this.crowd.append(icon);
      this.personIcons.set(person, icon);
    }
    return this.personIcons.get(person);
  }
}
