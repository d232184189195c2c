#include <gtest/gtest.h>

#include "hull_distance.h"
#include "local_model.h"
#include "problems.h"
#include "quadrature.h"
#include "seeds.h"

namespace berth::planner {
namespace {

using testing::Random;

TEST(Quadrature, IsExactToDegreeSeven) {
  for (int power = 0; power <= 8; ++power) {
    double sum = 0;
    for (const Abscissa& node : lobatto_panels(2)) sum += node.weight * std::pow(node.share, power);
    EXPECT_EQ(std::abs(sum - 1.0 / (power + 1)) < 1e-14, power <= 7) << power;
  }
}

TEST(HullDistance, IsTheLeastOverEveryPairOfPointsOrElseZero) {
  Random random(1);
  int apart = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<Vec2> points(random.whole(1, 8));
    for (Vec2& point : points) point = random.within<2>(2);
    const Vec2 from = random.within<2>(5);
    const Vec2 to = random.chance(0.3) ? from : from + random.within<2>(3);
    double expected = kInfinity;
    for (const Vec2& a : points) {
      for (const Vec2& b : points) {
        const auto [on_hull, on_line] = nearest_pair(make_segment(a, b), make_segment(from, to));
        const std::array triangle{points[0], a, b};
        const bool inside = polygon_gap(from, from, triangle.data(), 3) < 0;
        expected = std::min(expected, inside ? 0 : norm(on_hull - on_line));
      }
    }
    apart += static_cast<int>(expected > 1e-6);
    ASSERT_NEAR(hull_distance(points, make_segment(from, to)), expected, 1e-7) << trial;
  }
  EXPECT_GT(apart, 1000);
  EXPECT_LT(apart, 1950);
}

TEST(QuadraticSolver, EndsWhereTheGradientVanishes) {
  Random random(2);
  QuadraticSolver solver;
  QuadraticProgram program;
  for (int trial = 0; trial < 200; ++trial) {
    const int size = random.whole(1, 12);
    program.reset(size);
    for (int i = 0; i < size; ++i) {
      program.hessian[i * size + i] = random.between(0.1, 2);
      program.gradient[i] = random.between(-3, 3);
    }
    for (int left = random.whole(0, 60); left > 0; --left) {
      const double value = random.between(-1, 0.1);
      for (double& slope : program.add_row(value, random.between(0.001, 0.1))) {
        slope = random.between(-1, 1);
      }
    }
    const auto x = solver.solve(program, program.hessian, 0);
    for (int i = 0; i < size; ++i) {
      double slope = program.gradient[i] + program.hessian[i * size + i] * x[i];
      for (int row = 0; row < std::ssize(program.rows); ++row) {
        slope += program.slopes[row * size + i] * std::max(program.value_at(row, x), 0.0) /
                 program.rows[row].compliance;
      }
      ASSERT_NEAR(slope, 0, 2e-4) << trial;
    }
  }
}

// With a threshold of 0 every node is well over it, so the whole penalty is in the gradient.
TEST(LocalModel, HasTheCostsGradientAmongWalkersAndBetweenMovingEnds) {
  for (const int axes : {2, 3}) {
    Random random(axes);
    testing::Course course = testing::open_course(axes);
    for (Person& person : course.people) person.velocity = random.within<2>(1);
    arousal::Model model = random.arousal_model(0.001);
    model.range = 30;
    Problem problem = problem_of(course);
    problem.axes = axes;
    problem.model = &model;
    problem.threshold = 0;
    const Options options;
    problem.goal.position[2] += axes - 2;
    const Field field(problem, 0, ends_of(problem));
    const Crowd crowd(problem, 0, field, {});
    const HeightBand band(problem, 0, ends_of(problem));
    const Scene scene{problem, options, field, crowd, band};
    const Leg leg{{course.start.position, {1, -2, 0}},
                  {problem.goal.position, {0.5, 1, 0}},
                  2,
                  Vec3{1, 0.5, 0}};
    const Grid grid(options.degree, 8, 4, true);
    const Flight flight =
        Seeds(scene, leg, grid, std::array{leg.start.position, leg.goal.position}).along_guide();

    Modeller modeller(scene, leg);
    LocalModel here;
    LocalModel there;
    modeller.model(flight, grid, false, here);
    ASSERT_GT(here.cost, 2 * flight.duration);
    for (int i = 0; i < here.program.size; ++i) {
      if (i >= 2 * modeller.variables().per_axis() && i + 1 < here.program.size) {
        EXPECT_EQ(here.program.gradient[i], 0) << "arousal must not steer the height";
        continue;
      }
      std::vector<double> change(here.program.size);
      change[i] = 1;
      const auto cost_at = [&](double share) {
        modeller.model(modeller.variables().moved(flight, change, share), grid, false, there);
        return there.cost / here.cost;
      };
      EXPECT_NEAR(here.program.gradient[i], (cost_at(1e-6) - cost_at(-1e-6)) / 2e-6, 1e-6) << i;
    }
  }
}

}  // namespace
}  // namespace berth::planner
