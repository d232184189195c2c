// Times an update as one thing at a time grows from a scene of eight people and five discs.
#include <benchmark/benchmark.h>

#include "berth/io/dynamics_file.h"
#include "flight_timing.h"
#include "pilot/courses.h"

namespace {

using berth::Vec2;
using berth::sim::Scenario;
using berth::testing::Course;

/// `people` and `obstacles` lie anywhere in a square that keeps them as sparse as a quiet plaza.
Course plaza(int people, int obstacles, int far_off = 0) {
  berth::testing::Random random(7);
  Course course{.start = berth::testing::resting_at({-10, 0}),
                .goal = berth::testing::resting_at({10, 0})};
  const auto place = [&](int count, int index) {
    while (true) {
      const Vec2 at = random.within<2>(index < count ? std::max(8.0, 2.5 * std::sqrt(count)) : 500);
      if (index < count ? norm(Vec2{std::abs(at[0]) - 10, at[1]}) > 3 : norm(at) > 60) return at;
    }
  };
  const auto add_obstacle = [&](int i) {
    const Vec2 at = place(obstacles, i);
    if (i % 2 == 0) return course.discs.push_back({at, 0.6});
    course.polygons.push_back(berth::testing::wall(at, at + random.within<2>(1), 0.3));
  };
  for (int i = 0; i < people; ++i) course.people.push_back({place(people, i)});
  for (int i = 0; i < obstacles; ++i) add_obstacle(i);
  for (int i = 0; i < far_off; ++i) {
    course.people.push_back({place(people, people + i)});
    add_obstacle(obstacles + i);
  }
  return course;
}

/// With one long, ragged polygon beside the way, which has a corner every metre.
Course beside_a_shore(Course course, int corners) {
  berth::testing::Random random(8);
  std::vector<Vec2> shore{{corners / 2.0, 50}, {-corners / 2.0, 50}};
  for (int i = 2; i < corners; ++i) shore.push_back({i - corners / 2.0, random.between(4, 6)});
  course.polygons.emplace_back(shore);
  return course;
}

template <class Change>
void add(const std::string& name, const Course& course, const Change& change) {
  Scenario scenario = scenario_of(course);
  scenario.simulation.duration = 10;
  scenario.controller.capacity = {2048, 8192};
  change(scenario.controller);
  if (const auto* model =
          std::get_if<berth::dynamics::LinearModel>(&scenario.controller.dynamics)) {
    scenario.simulation.dynamics = *model;
  }
  berth::bench::add_flights(name, scenario);
}

}  // namespace

int main(int argc, char** argv) try {
  using berth::control::Options;
  benchmark::Initialize(&argc, argv);
  const auto as_it_is = [](Options&) {};
  const Course usual = plaza(8, 5);
  add("usual", usual, as_it_is);
  add("far_off=1000", plaza(8, 5, 1000), as_it_is);
  for (const int count : {0, 100, 1000}) {
    add("people=" + std::to_string(count), plaza(count, 5), as_it_is);
    add("obstacles=" + std::to_string(count), plaza(8, count), as_it_is);
  }
  add("corners=1000", beside_a_shore(usual, 1000), as_it_is);
  for (const int steps : {10, 150, 500}) {
    add("T=" + std::to_string(steps), usual, [&](Options& options) { options.horizon = steps; });
  }
  add("axes=3", usual, [](Options& options) { options.axes = 3; });
  for (const std::string name : {"arducopter", "arducopter_velocity"}) {
    const auto model = berth::io::read_dynamics_model(BERTH_SOURCE_DIR "/models/" + name + ".yaml");
    add("dynamics=" + name, usual, [&](Options& options) { options.dynamics = model; });
  }
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
