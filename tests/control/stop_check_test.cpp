// The costs know nothing of obstacles here.
#include <gtest/gtest.h>

#include "oracle.h"
#include "point_mass.h"
#include "random.h"

namespace berth::testing {
namespace {

enum class Barrier { wall, disc, fence, ground };
constexpr std::array kBarriers{Barrier::wall, Barrier::disc, Barrier::fence, Barrier::ground};
constexpr int kFlights = 60;

/// A moving start, with room for a straight stop, and a goal on the far side of a barrier.
Scene rush_at(Barrier barrier, int seed) {
  Random random(seed);
  Scene scene{
      .options = {.axes = barrier == Barrier::ground ? 3 : 2 + seed % 2,
                  .vehicle = {random.between(0, 0.4), random.between(1, 6), random.between(1, 5)},
                  .samples = 1,
                  .seed = static_cast<std::uint64_t>(seed),
                  .costs = {.height = 0, .obstacles = {0, 0, 0}}}};
  const Vehicle& vehicle = scene.options.vehicle;
  const double angle = random.between(0, 6.3);
  const Vec2 ahead{std::cos(angle), std::sin(angle)};
  const double speed = random.between(0.2, 1) * std::min(usable_speed(scene.options), 4.0);
  const double descent =
      barrier == Barrier::ground ? random.between(0, vehicle.descent_limit()) : 0;
  const double braking = scene.options.safety.braking_share * control::kAssumedAcceleration;
  const auto room_for = [&](double pace) {
    return pace * (pace / (2 * braking) + scene.options.step) + random.between(0.05, 1);
  };
  const double room = room_for(speed);
  const double z = barrier == Barrier::ground ? room_for(descent) : 2;
  scene.situation.state = {{0, 0, z}, {speed * ahead[0], speed * ahead[1], -descent}};
  const Vec2 goal = (room + 5) * ahead;
  scene.situation.goal = {goal[0], goal[1], barrier == Barrier::ground ? -5 : z};

  if (barrier == Barrier::wall) {  // of no thickness, with a corner of any angle to fly into
    const Vec2 corner = (room + 2 * vehicle.radius) * ahead;
    const auto end = [&](double turn) {
      return corner + 50 * Vec2{std::cos(angle + turn), std::sin(angle + turn)};
    };
    scene.polygons = {Polygon({corner, end(random.between(0.8, 2.4))}),
                      Polygon({corner, end(-random.between(0.8, 2.4))})};
  } else if (barrier == Barrier::disc) {
    const double radius = random.between(0.3, 2);
    scene.discs = {{(room + radius + vehicle.radius) * ahead, radius}};
  } else if (barrier == Barrier::fence) {
    const double half = room * max_norm(ahead) + 0.05;
    scene.bounds = {{-half, -half, 0}, {half, half, 4}};
  }
  return scene;
}

/// At a fixed temperature the average is flown whatever its harm, which leaves only the check.
Scene heedless(Scene scene) {
  scene.options.samples = 32;
  scene.options.sampling.temperature = 1;
  return scene;
}

bool touches(const Scene& scene, const Vec3& from, const Vec3& to) {
  const double radius = scene.options.vehicle.radius;
  for (int axis = 0; axis < 3; ++axis) {
    if (!Range{scene.bounds.min[axis], scene.bounds.max[axis]}.holds(to[axis])) return true;
  }
  const auto hits_disc = [&](const Disc& disc) {
    return norm(horizontal(to) - disc.center) < disc.radius + radius;
  };
  const auto hits_wall = [&](const Polygon& wall) {
    return oracle_polygon_gap(horizontal(from), horizontal(to), wall.vertices()) < radius;
  };
  return std::any_of(scene.discs.begin(), scene.discs.end(), hits_disc) ||
         std::any_of(scene.polygons.begin(), scene.polygons.end(), hits_wall);
}

struct Outcome {
  bool touched = false;
  bool was_overruled = false;
};

Outcome fly(const Scene& scene) {
  constexpr int kLooks = 5;  // in each step, since the path bows out between its ends
  PointMass vehicle(scene.options);
  vehicle.state = scene.situation.state;
  Outcome outcome;
  for (int update = 0; update < 100 && !outcome.touched; ++update) {
    VehicleState state = vehicle.state;
    vehicle.fly(scene.input());
    outcome.was_overruled |= vehicle.output.diagnostics.command_replaced;
    for (int look = 0; look < kLooks; ++look) {
      const Vec3 from = state.position;
      state = PointMass::moved(state, vehicle.output.command, scene.options.step / kLooks);
      outcome.touched |= touches(scene, from, state.position);
    }
  }
  return outcome;
}

TEST(StopCheck, AloneKeepsTheVehicleOffAllThatStandsStill) {
  for (const Barrier barrier : kBarriers) {
    for (int seed = 0; seed < kFlights; ++seed) {
      const Scene scene = rush_at(barrier, seed);
      EXPECT_FALSE(fly(scene).touched) << static_cast<int>(barrier) << ", " << seed;
      EXPECT_FALSE(fly(heedless(scene)).touched) << static_cast<int>(barrier) << ", " << seed;
    }
  }
}

TEST(StopCheck, WithoutItTheSameFlightsCrash) {
  for (const Barrier barrier : kBarriers) {
    int crashes = 0;
    for (int seed = 0; seed < kFlights; ++seed) {
      Scene scene = heedless(rush_at(barrier, seed));
      scene.options.safety.braking_share = 0;
      const Outcome outcome = fly(scene);
      EXPECT_FALSE(outcome.was_overruled);
      crashes += outcome.touched ? 1 : 0;
    }
    EXPECT_GT(crashes, kFlights / 2) << static_cast<int>(barrier);
  }
}

TEST(StopCheck, OverrulesOnlyACommandThatLeavesNoStop) {
  Scene scene = heedless({.options = {.costs = {.obstacles = {0, 0, 0}}},
                          .situation = {.state = {{0, 0, 2}, {}}, .goal = {15, 0, 2}}});
  scene.polygons = {Polygon({{-5, 6}, {25, 6}})};
  EXPECT_FALSE(fly(scene).was_overruled);
  scene.polygons = {Polygon({{8, -50}, {8, 50}})};
  EXPECT_TRUE(fly(scene).was_overruled);
}

TEST(StopCheck, LetsTheVehicleLeaveAPlaceThatIsTooTight) {
  const std::array wall{Polygon({{-0.301, -9}, {-0.301, 9}})};
  PointMass vehicle({.vehicle = {.radius = 0.3}, .samples = 64});
  for (int update = 0; update < 20; ++update) vehicle.fly({.goal = {8, 0, 2}, .polygons = wall});
  EXPECT_GT(vehicle.state.position[0], 1);
}

}  // namespace
}  // namespace berth::testing
