// A flight from above. Positions become pixels here, in doubles: SVG's own single precision
// would round a UTM northing to half a metre.

const MAP_PADDING_PX = 26;
const SMALLEST_VIEW_M = 6;
const TRAIL_AGES_S = [0, 0.5, 1, 1.5];

// A box is [[least x, greatest x], [least y, greatest y]]; its two corners stand for its contents.
const boxAround = (points) => [0, 1].map((axis) => extent(points.map((point) => point[axis])));
const cornersOf = ([xs, ys]) => [[xs[0], ys[0]], [xs[1], ys[1]]];
const discCorners = ([x, y, r]) => [[x - r, y - r], [x + r, y + r]];
const trackCorners = ({ x, y }) => cornersOf([extent(x), extent(y)]);

// `close` is the flight and what stands near it: a wide geofence must not shrink it to a dot.
function mapFramings({ scene, flight, people }, overlayPoints) {
  const journey = [scene.start, scene.goal, ...trackCorners(flight)];
  const surroundings = [
    ...overlayPoints,
    ...(scene.bounds ? [scene.bounds.min, scene.bounds.max] : []),
    ...scene.discs.flatMap(discCorners),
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

class SceneMap {
  // The overlay is what a page adds under the flown path: {legend, points?, shapes(map, time)}.
  // With no flight to frame, it shows the whole scene.
  constructor(data, overlay) {
    this.overlay = overlay;
    this.data = data;
    this.time = data.flight.t[0];
    const { close, whole, differ } = mapFramings(data, overlay.points ?? []);
    const flies = data.flight.t.length > 1;
    this.box = flies ? close : whole;
    const toggle = byId("whole-scene");
    toggle.hidden = !differ || !flies;
    toggle.addEventListener("click", () => {
      this.box = this.box === close ? whole : close;
      toggle.setAttribute("aria-pressed", this.box === whole);
      this.#draw();
    });
    showMapLegend(data, overlay.legend);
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
    this.overlayShapes.replaceChildren(...this.overlay.shapes(this, time));
  }

  #draw() {
    this.centre = this.box.map(([low, high]) => (low + high) / 2);
    this.pixelsPerMetre = Math.min(...this.box.map(([low, high], axis) =>
      Math.max(this.size[axis] - 2 * MAP_PADDING_PX, 1) / Math.max(high - low, SMALLEST_VIEW_M)));
    this.route = this.#thinnedRoute();
    this.flown = mapShape("flown");
    this.overlayShapes = svg("g");
    this.trails = mapShape("trail");
    this.crowd = svg("g");
    this.personIcons = new Map();
    this.drone = droneIcon(this.data.scene.vehicle_radius * this.pixelsPerMetre);
    const gridStep = roundStep(40 / this.pixelsPerMetre);
    byId("map").replaceChildren(
      this.#graticule(gridStep), this.#scenery(), this.trails, this.overlayShapes, this.#alarms(),
      mapShape("route", polyline(this.route.pixels)), this.flown, this.#endpoints(),
      this.crowd, this.drone, this.#scaleBar(gridStep));
    this.show(this.time);
  }

  toPixel([x, y]) {
    return [
      this.size[0] / 2 + (x - this.centre[0]) * this.pixelsPerMetre,
      this.size[1] / 2 - (y - this.centre[1]) * this.pixelsPerMetre,
    ];
  }

  outline(points) {
    return polyline(points.map((point) => this.toPixel(point)));
  }

  // In a large scene most things are not, and drawing them all would make the page slow.
  #isInView(corners) {
    return boxAround(corners).every(([low, high], axis) => {
      const reach = (this.size[axis] / 2 + MAP_PADDING_PX) / this.pixelsPerMetre;
      return low <= this.centre[axis] + reach && high >= this.centre[axis] - reach;
    });
  }

  // Rows less than a pixel apart are dropped, unless an alarm starts or ends at them.
  #thinnedRoute() {
    const { flight } = this.data;
    const route = { t: [], pixels: [], alarmed: [] };
    flight.t.forEach((time, row) => {
      const position = positionOfRow(flight, row);
      if (!position) return;
      const [x, y] = this.toPixel(position);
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
    return mapShape("alarmed", steps.join(""));
  }

  #graticule(step) {
    const [width, height] = this.size;
    const [xs, ys] = this.centre.map((middle, axis) => {
      const half = this.size[axis] / 2 / this.pixelsPerMetre;
      return multiplesWithin(middle - half, middle + half, step);
    });
    return mapShape("graticule", [
      ...xs.map((x) => `M${this.toPixel([x, 0])[0]},0V${height}`),
      ...ys.map((y) => `M0,${this.toPixel([0, y])[1]}H${width}`),
    ].join(""));
  }

  #scaleBar(metres) {
    const length = metres * this.pixelsPerMetre;
    return svg("g", { transform: `translate(12,${this.size[1] - 10})` },
      mapShape("scale-bar", `M0,-4V0H${length}V-4`),
      svg("text", { x: length + 6, y: 1 }, `${plain(metres)} m`));
  }

  #scenery() {
    const { bounds, discs, polygons } = this.data.scene;
    const group = svg("g");
    if (bounds) {
      const { min, max } = bounds;
      const corners = [min, [max[0], min[1]], max, [min[0], max[1]]];
      group.append(mapShape("geofence", `${this.outline(corners)}Z`));
    }
    for (const [x, y, r] of discs.filter((disc) => this.#isInView(discCorners(disc)))) {
      group.append(mapCircle("obstacle", r * this.pixelsPerMetre, this.toPixel([x, y])));
    }
    for (const corners of polygons.filter((polygon) => this.#isInView(polygon))) {
      group.append(mapShape("obstacle", `${this.outline(corners)}Z`));
    }
    return group;
  }

  // The labels sit on opposite sides, so that they stay apart when the goal is above the start.
  #endpoints() {
    const { start, goal, goal_tolerance } = this.data.scene;
    const goalRadius = Math.max(goal_tolerance * this.pixelsPerMetre, 6);
    const label = (text, [x, y], dy) => svg("text", { x, y, dy, "text-anchor": "middle" }, text);
    const [from, to] = [this.toPixel(start), this.toPixel(goal)];
    return svg("g", {}, mapCircle("goal", goalRadius, to), mapCircle("start", 4.5, from),
      label("Start", from, 20), label("Goal", to, -goalRadius - 6));
  }

  #showDrone() {
    const position = positionAt(this.data.flight, this.time);
    const flown = this.route.pixels.slice(0, rowAt(this.route, this.time) + 1);
    this.drone.setAttribute("visibility", position ? "visible" : "hidden");
    if (position) {
      flown.push(this.toPixel(position));
      this.drone.setAttribute("transform", `translate(${pixelPair(flown.at(-1))})`);
    }
    this.flown.setAttribute("d", polyline(flown));
  }

  #showPeople() {
    let trails = "";
    for (const person of this.data.people) {
      const position = isPresent(person, this.time) && positionAt(person, this.time);
      if (!position || !this.#isInView(discCorners([...position, this.#distanceOf(person)]))) {
        this.personIcons.get(person)?.remove();
        this.personIcons.delete(person);
        continue;
      }
      // The screen's y points down, which reverses angles.
      const degrees = (-person.heading[rowAt(person, this.time)] * 180) / Math.PI;
      this.#iconOf(person).setAttribute("transform",
        `translate(${pixelPair(this.toPixel(position))}) rotate(${degrees.toFixed(0)})`);
      trails += this.outline(
        TRAIL_AGES_S.map((age) => positionAt(person, this.time - age)).filter(Boolean));
    }
    this.trails.setAttribute("d", trails);
  }

  #distanceOf(person) {
    return person.distance ?? this.data.scene.safety_distance;
  }

  #iconOf(person) {
    if (!this.personIcons.has(person)) {
      const icon = personIcon(this.#distanceOf(person) * this.pixelsPerMetre);
      icon.append(svg("title", {}, person.id));
      this.crowd.append(icon);
      this.personIcons.set(person, icon);
    }
    return this.personIcons.get(person);
  }
}
