#include "scene.h"

#include <numbers>

namespace berth::testing {
namespace {

/// A star, which is usually concave; or, with two vertices, a wall of no thickness.
Polygon random_polygon(Random& random, const Vec2& center) {
  const int count = random.whole(2, 8);
  const double turn = (random.chance(0.5) ? 2 : -2) * std::numbers::pi / count;
  const double first = random.between(0, 6);
  std::vector<Vec2> vertices;
  vertices.reserve(count);
  for (int i = 0; i < count; ++i) {
    const double angle = first + i * turn;
    vertices.push_back(center + random.between(0.2, 2) * Vec2{std::cos(angle), std::sin(angle)});
  }
  return Polygon(std::move(vertices));
}

control::Options random_options(Random& random, std::uint64_t seed) {
  control::Options options = seed % 2 == 0 ? control::Options{} : control::Options::dissertation();
  options.axes = seed % 4 < 2 ? 2 : 3;
  options.seed = seed;
  options.horizon = random.whole(5, 45);
  options.step = random.between(0.05, 0.2);
  options.vehicle = {random.chance(0.5) ? 0 : random.between(0, 0.4), random.between(1, 4),
                     random.between(1, 4)};
  options.vehicle.limits_each_axis = random.chance(seed % 2 == 0 ? 0.2 : 0.7);
  if (random.chance(0.4)) options.vehicle.max_climb = random.between(0.3, 4);
  if (random.chance(0.4)) options.vehicle.max_descent = random.between(0.3, 4);
  if (random.chance(0.5)) options.safety.overhead = random.between(0.2, 3);
  if (random.chance(0.5)) options.safety.model = random.arousal_model(0.05);
  if (random.chance(0.1)) options.safety.model.range = kInfinity;
  if (random.chance(0.3)) options.period = random.between(0.02, 0.2);
  if (random.chance(0.3)) options.delay = random.between(0, 0.3);
  if (random.chance(0.3)) options.sampling.noise = Vec3{random.between(0.3, 2), 0.7, 0.4};
  // Hot enough, at times, for samples that meet hazards to keep some weight.
  if (options.sampling.temperature > 0 && random.chance(0.6))
    options.sampling.temperature = std::pow(10, random.between(0, 4));
  return options;
}

Vec3 on_flown_axes(const Scene& scene, Vec3 vector) {
  if (scene.options.axes == 2) vector[2] = 0;
  return vector;
}

Vec2 nearby(Random& random, const Scene& scene) {
  return horizontal(scene.situation.state.position) + random.within<2>(random.chance(0.8) ? 7 : 30);
}

/// Level with the vehicle, or with the top or the bottom of their safety distance near its height.
Person random_person(Random& random, const Scene& scene) {
  const Vec3& vehicle = scene.situation.state.position;
  Person person{nearby(random, scene), random.within<2>(1.5), random.between(1, 2)};
  if (random.chance(0.2)) {  // where samples will pass
    person.position = horizontal(vehicle + scene.situation.state.velocity) + random.within<2>(1);
    person.velocity = 0.3 * person.velocity;
  } else if (random.chance(0.1)) {
    person.position = horizontal(scene.situation.goal) + random.within<2>(1);
  }
  if (random.chance(0.4)) {
    person.head_height = vehicle[2] - scene.options.safety.overhead - random.between(-0.5, 1.5);
  } else if (random.chance(0.3)) {
    person.head_height = vehicle[2] + kBelowHead + random.between(-0.5, 1);
  }
  if (random.chance(0.5)) person.heading = random.between(-4, 4);
  if (random.chance(0.2)) person.threshold = random.between(0.4, 1.5);
  if (random.chance(0.3)) person.distance = random.between(0, 2.5);
  return person;
}

void add_hazards(Random& random, Scene& scene) {
  for (int count = random.whole(0, 6); count > 0; --count)
    scene.people.push_back(random_person(random, scene));
  for (int count = random.whole(0, 4); count > 0; --count)
    scene.discs.push_back({nearby(random, scene), random.between(0.05, 1.5)});
  if (random.chance(0.3)) {  // with the goal in its margin
    const double distance = 0.5 + scene.options.vehicle.radius + random.between(0, 0.3);
    scene.discs.push_back({horizontal(scene.situation.goal) + Vec2{0, distance}, 0.5});
  }
  for (int count = random.whole(0, 4); count > 0; --count)
    scene.polygons.push_back(random_polygon(random, nearby(random, scene)));
  const Vec3& origin = scene.situation.state.position;
  if (random.chance(0.5)) scene.bounds = {origin - Vec3{6, 4, 1}, origin + Vec3{5, 7, 2}};
}

/// What the estimators could have found.
void add_caution(Random& random, Scene& scene) {
  const Vehicle& vehicle = scene.options.vehicle;
  control::Situation& situation = scene.situation;
  if (random.chance(0.3)) situation.speed_limit = random.between(0.4, 1) * vehicle.max_speed;
  if (random.chance(0.3)) situation.speed_reserve = random.between(0, 1);
  if (random.chance(0.4)) {
    const double thrust = random.between(0.4, 1.3) * vehicle.max_acceleration;
    situation.thrust = thrust;
    situation.acceleration_limit = std::min(thrust, vehicle.max_acceleration);
  }
  if (random.chance(0.3)) situation.tried_acceleration = random.between(1, 3);
  if (random.chance(0.3)) situation.response.lag = random.between(0, 0.5);
  if (random.chance(0.6)) situation.clearance = random.between(0, 0.4);
  if (random.chance(0.5)) situation.dodging_room = random.between(0, 3);
}

void add_intent(Random& random, Scene& scene) {
  const Vec3& origin = scene.situation.state.position;
  control::Intent& intent = scene.situation.intent;
  if (random.chance(0.7)) intent.state = static_cast<control::Guidance>(random.whole(1, 4));
  if (random.chance(intent.state == control::Guidance::standing_off ? 0.8 : 0.1))
    intent.hold = origin + on_flown_axes(scene, random.within<3>(2));
  if (intent.state == control::Guidance::passing && random.chance(0.7)) {
    scene.lane = std::make_shared<std::vector<RoutePoint>>(random_route(random, origin));
    intent.lane = *scene.lane;
  }
  if (random.chance(0.7)) {
    const double low = origin[2] + random.between(-1, 1);
    intent.heights = {low, low + random.between(0, 1)};
  }
  intent.may_overfly = random.chance(0.3);
  for (std::size_t i = 0; i < std::min(scene.people.size(), intent.concessions.size()); ++i) {
    if (random.chance(0.3))
      intent.concessions[i] = {scene.people.size() - 1 - i, random.between(0, 2),
                               random.chance(0.6)};
  }
  if (random.chance(0.3)) intent.dodging_share = random.between(0, 1);
  if (random.chance(0.3)) intent.room_to_pass = random.between(0.05, 1);
  if (random.chance(0.5)) intent.arousal_margin_at_goal = random.between(0, 0.6);
  if (random.chance(0.5)) intent.people_margin_at_goal = random.between(0, 0.6);
}

}  // namespace

std::vector<RoutePoint> random_route(Random& random, const Vec3& start) {
  std::vector<RoutePoint> route{{7, start + random.within<3>(0.3)}};
  for (int leg = random.whole(1, 12); leg > 0; --leg) {
    const RoutePoint& last = route.back();
    route.push_back({last.time + random.between(0.03, 0.9), last.position + random.within<3>(1)});
  }
  return route;
}

Scene random_scene(std::uint64_t seed, int samples) {
  Random random(seed);
  Scene scene{};
  scene.options = random_options(random, seed);
  scene.options.samples = samples;
  const auto within = [&](double limit) { return on_flown_axes(scene, random.within<3>(limit)); };

  const Vec2 here = random.within<2>(random.chance(0.3) ? 5e6 : 10);
  const Vec3 origin{here[0], here[1], random.between(1, 3)};
  const Vec3 velocity = within((random.chance(0.15) ? 2 : 0.9) * scene.options.vehicle.max_speed);
  Vec3 goal = origin + within(1);
  if (random.chance(0.6)) {
    goal = goal + within(5);
    goal[0] += random.chance(0.5) ? 10 : -10;
  } else {
    goal = goal + Vec3{0.6 * velocity[0], 0.6 * velocity[1], 0};
  }
  scene.situation = {.state = {origin, velocity},
                     .goal = goal,
                     .threshold = random.between(0.5, 1.4),
                     .wind = within(random.chance(0.5) ? 0.8 : 0),
                     .last_acceleration = within(1)};
  scene.set_horizon(scene.options.horizon);
  for (float& input : scene.plan) input = static_cast<float>(random.between(-1, 1));
  add_hazards(random, scene);
  add_caution(random, scene);
  add_intent(random, scene);
  return scene;
}

}  // namespace berth::testing
