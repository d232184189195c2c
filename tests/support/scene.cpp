#include "scene.h"

#include <numbers>

#include "random.h"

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

}  // namespace

Scene random_scene(std::uint64_t seed, int samples) {
  Random random(seed);
  Scene scene{};
  scene.options = random_options(random, seed);
  scene.options.samples = samples;
  const auto flown = [&](Vec3 vector) {
    if (scene.options.axes == 2) vector[2] = 0;
    return vector;
  };

  const Vec2 here = random.within<2>(random.chance(0.3) ? 5e6 : 10);
  const Vec3 origin{here[0], here[1], random.between(1, 3)};
  const Vec3 to_goal = flown(random.within<3>(6)) + Vec3{random.chance(0.5) ? 10.0 : -10.0, 0, 0};
  scene.situation = {
      .state = {origin, flown(random.within<3>(1.1 * scene.options.vehicle.max_speed))},
      .goal = origin + to_goal,
      .threshold = random.between(0.5, 1.4),
      .wind = flown(random.within<3>(random.chance(0.5) ? 0.8 : 0)),
      .last_acceleration = flown(random.within<3>(1))};
  scene.set_horizon(scene.options.horizon);
  for (float& input : scene.plan) input = static_cast<float>(random.between(-1, 1));

  const auto nearby = [&] { return here + random.within<2>(random.chance(0.8) ? 7 : 30); };
  for (int count = random.whole(0, 6); count > 0; --count) {
    Person& person =
        scene.people.emplace_back(Person{nearby(), random.within<2>(1.5), random.between(1, 2)});
    if (random.chance(0.5)) person.heading = random.between(-4, 4);
    if (random.chance(0.2)) person.threshold = random.between(0.4, 1.5);
  }
  for (int count = random.whole(0, 4); count > 0; --count)
    scene.discs.push_back({nearby(), random.between(0.05, 1.5)});
  for (int count = random.whole(0, 4); count > 0; --count)
    scene.polygons.push_back(random_polygon(random, nearby()));
  if (random.chance(0.5)) scene.bounds = {origin - Vec3{6, 4, 1}, origin + Vec3{5, 7, 2}};
  return scene;
}

}  // namespace berth::testing
