// Times the planner on seeded random scenes, in milliseconds of processor time a scene, and checks
// what it returns:
//
//   planner_bench [--benchmark_filter=REGEX]
//
// `confirmed` counts the plans whose certificates dense sampling bears out. `quality` compares each
// cost with that of a far longer search, and takes about a minute.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <vector>

#include "planner/problems.h"
#include "planner/sampling.h"

namespace {

using berth::planner::Plan;
using berth::planner::Problem;
using berth::testing::Course;
using Generator = std::function<Course(int)>;

constexpr int kFirstSeed = 10'000;  // the tests use those near 0

/// Times one call for each iteration, and reports percentiles.
class Stopwatch {
 public:
  template <class Call>
  auto time(const Call& call) {
    const std::clock_t begin = std::clock();
    auto result = call();
    times_.push_back(1e3 * static_cast<double>(std::clock() - begin) / CLOCKS_PER_SEC);
    total_ += times_.back();
    return result;
  }

  [[nodiscard]] double total() const { return total_; }

  void report(benchmark::State& state) {
    std::sort(times_.begin(), times_.end());
    state.counters["p50_ms"] = times_[times_.size() / 2];
    state.counters["p95_ms"] = times_[times_.size() * 95 / 100];
    state.counters["max_ms"] = times_.back();
  }

 private:
  std::vector<double> times_;
  double total_ = 0;
};

void for_each_scene(benchmark::State& state, const Generator& generate,
                    const std::function<void(Problem)>& visit) {
  for (int seed = kFirstSeed; state.KeepRunning(); ++seed) {
    const Course course = generate(seed);
    visit(problem_of(course));
  }
}

void plan(benchmark::State& state, const Generator& generate, int axes, double threshold) {
  Stopwatch watch;
  for_each_scene(state, generate, [&](Problem problem) {
    problem.axes = axes;
    problem.threshold = threshold;
    const Plan result = watch.time([&] { return berth::planner::plan(problem); });
    // Between samples that are far apart, a chord could cut a corner that the curve clears.
    const auto steps = static_cast<int>(std::clamp(100 * result.trajectory.duration(), 5e3, 5e4));
    state.counters["confirmed"] += berth::testing::is_confirmed(problem, result, steps) ? 1 : 0;
    if (result.ok())
      state.counters["mean_cost"] += result.cost / static_cast<double>(state.max_iterations);
    state.counters["no_route"] += result.failure == berth::planner::Failure::no_route ? 1 : 0;
  });
  watch.report(state);
}

void route(benchmark::State& state, const Generator& generate) {
  Stopwatch watch;
  for_each_scene(state, generate, [&](const Problem& problem) {
    const auto found = watch.time([&] { return find_route(problem, {.margin = 0.35}); });
    state.counters["found"] += found.ok() ? 1 : 0;
  });
  watch.report(state);
}

void quality(benchmark::State& state, double threshold) {
  Stopwatch usual;
  Stopwatch longer;
  for_each_scene(state, berth::testing::open_course, [&](Problem problem) {
    problem.threshold = threshold;
    const double cost = usual.time([&] { return berth::planner::plan(problem); }).cost;
    const double best =
        longer.time([&] { return berth::planner::plan(problem, {.effort = 28}); }).cost;
    state.counters["within_2%"] += cost <= 1.02 * best ? 1 : 0;
  });
  state.counters["times_as_long"] = longer.total() / usual.total();
}

Course thick_maze(int seed) { return berth::testing::maze_course(seed, 15, 3.33, 0.2); }
Course thin_maze(int seed) { return berth::testing::maze_course(seed, 15, 3.33, 0); }
Course huge_maze(int seed) { return berth::testing::maze_course(seed, 40, 3.33, 0); }

Course sealed_maze(int seed) {
  Course course = thick_maze(seed);
  course.polygons.push_back(berth::testing::wall({45, 51}, {51, 45}));
  return course;
}

Course walking(int seed) {
  Course course = berth::testing::open_course(seed);
  berth::testing::Random random(seed);
  for (berth::Person& person : course.people) person.velocity = random.within<2>(1);
  course.start.velocity = joined(random.within<2>(1.5), berth::Vec<double, 1>{});
  course.goal.velocity = joined(random.within<2>(1.5), berth::Vec<double, 1>{});
  return course;
}

/// A flight of `length` metres through 10,000 things, one to each 40 m².
Course vast(int seed, double length,
            void (*add)(Course&, const berth::Vec2&, berth::testing::Random&)) {
  constexpr int kThings = 10'000;
  berth::testing::Random random(seed);
  Course course{berth::testing::resting_at({-5, 0}), berth::testing::resting_at({length + 5, 0})};
  const double side = 20 * kThings / length;
  for (int i = 0; i < kThings; ++i) {
    add(course, {random.between(0, length), random.between(-side, side)}, random);
  }
  return course;
}

Course forest(int seed) {
  return vast(seed, 5000,
              [](Course& course, const berth::Vec2& at, berth::testing::Random& random) {
                course.discs.push_back({at, random.between(0.3, 1.5)});
              });
}

Course festival(int seed) {
  return vast(seed, 600, [](Course& course, const berth::Vec2& at, berth::testing::Random& random) {
    course.people.push_back({at, random.within<2>(1)});
  });
}

Course hedge(int seed) {
  Course course =
      vast(seed, 600, [](Course& scene, const berth::Vec2& at, berth::testing::Random& random) {
        scene.discs.push_back({at, random.between(0.3, 1)});
      });
  for (int i = -200; i <= 200; ++i) course.discs.push_back({{590, 1.5 * i}, 1});
  return course;
}

Course fine_shore(int seed) { return berth::testing::pond_course(40 + seed % 10, 100'000); }

using berth::testing::open_course;
using berth::testing::pocket_course;

BENCHMARK_CAPTURE(plan, open, open_course, 2, 1)->Iterations(1000);
BENCHMARK_CAPTURE(plan, open_low_threshold, open_course, 2, 0.6)->Iterations(200);
BENCHMARK_CAPTURE(plan, open_3d, open_course, 3, 1)->Iterations(200);
BENCHMARK_CAPTURE(plan, walkers_and_moving_ends, walking, 2, 1)->Iterations(200);
BENCHMARK_CAPTURE(plan, pocket, pocket_course, 2, 1)->Iterations(200);
BENCHMARK_CAPTURE(plan, maze_196_thick_walls, thick_maze, 2, 1)->Iterations(50);
BENCHMARK_CAPTURE(plan, maze_196_thin_walls, thin_maze, 2, 1)->Iterations(50);
BENCHMARK_CAPTURE(plan, maze_1521_thin_walls, huge_maze, 2, 1)->Iterations(5);
BENCHMARK_CAPTURE(plan, 5_km_past_10000_discs, forest, 2, 1)->Iterations(3);
BENCHMARK_CAPTURE(plan, round_a_hedge_among_10000_discs, hedge, 2, 1)->Iterations(3);
BENCHMARK_CAPTURE(plan, round_100000_corners, fine_shore, 2, 1)->Iterations(3);
BENCHMARK_CAPTURE(plan, 600_m_past_10000_walkers, festival, 2, 1)->Iterations(3);
BENCHMARK_CAPTURE(plan, sealed_maze, sealed_maze, 2, 1)->Iterations(50);
BENCHMARK_CAPTURE(route, open, open_course)->Iterations(1000);
BENCHMARK_CAPTURE(route, pocket, pocket_course)->Iterations(1000);
BENCHMARK_CAPTURE(route, maze_196_thick_walls, thick_maze)->Iterations(50);
BENCHMARK_CAPTURE(quality, open, 1)->Iterations(1000);
BENCHMARK_CAPTURE(quality, open_low_threshold, 0.6)->Iterations(200);

}  // namespace

BENCHMARK_MAIN();
