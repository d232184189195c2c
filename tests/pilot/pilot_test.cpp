#include <gmock/gmock.h>

#include <numbers>
#include <thread>

#include "berth/sim/plant.h"
#include "berth/sim/results.h"
#include "courses.h"
#include "endurance.h"

namespace berth::testing {
namespace {

using pilot::Planning;
using ::testing::Contains;
using ::testing::HasSubstr;

/// A dead end, 14 m deep, that opens away from the goal.
sim::Scenario dead_end() {
  return scenario_of(
      {.start = resting_at({0, 0}),
       .goal = resting_at({6, 0}),
       .polygons = {wall({-12, 3}, {2, 3}), wall({2, 3}, {2, -3}), wall({2, -3}, {-12, -3})}});
}

/// A flight whose input a test may change as it goes.
class Cockpit {
 public:
  Cockpit(sim::Scenario scenario, Planning planning)
      : scenario_(std::move(scenario)), plant_(scenario_) {
    std::string error;
    pilot = pilot::Pilot::create(scenario_.controller, {.planning = planning}, error);
    input = {.goal = scenario_.goal.position, .polygons = scenario_.polygons};
  }

  control::Status update() {
    input.state = plant_.state();
    return pilot->update(input, output_);
  }

  /// Whether it arrives, without touching anything.
  bool fly(double seconds) {
    for (const double until = input.time + seconds; input.time < until; input.time += 0.1) {
      update();
      pilot->plan();
      plant_.advance(output_.command, {});
      if (scenario_.obstacle_gap(input.state.position, plant_.state().position) < 0) return false;
      if (norm(plant_.state().position - input.goal) < 0.3) return true;
    }
    return false;
  }

  std::unique_ptr<pilot::Pilot> pilot;
  control::Input input;

 private:
  sim::Scenario scenario_;
  sim::Plant plant_;
  control::Output output_;
};

TEST(WarmStart, LeadsOutOfRandomPocketsAndMazes) {
  for (const auto& [kind, make] : kCourseKinds) {
    for (int seed = 1001; seed <= 1006; ++seed) {
      EXPECT_EQ(name_of(simulate(scenario_of(make(seed))).summary.outcome), "arrived")
          << kind << seed;
    }
  }
}

TEST(WarmStart, LeadsThroughGapsTighterThanTheMarginsAndRoundBendsAtAnySpeed) {
  for (int seed = 1; seed <= 4; ++seed) {
    sim::Scenario scenario = scenario_of(maze_course(seed, 4, 1.6));
    scenario.controller.vehicle = seed % 2 == 0 ? Vehicle{.radius = 0.45} : Vehicle{0, 8, 6};
    EXPECT_EQ(name_of(simulate(scenario).summary.outcome), "arrived") << seed;
  }
}

TEST(WarmStart, LeadsRoundARingOfPeopleWhoseGapsAreOpenButAlarming) {
  Course course{.start = resting_at({0, 0}), .goal = resting_at({14, 0})};
  for (int i = -5; i <= 5; ++i) course.people.push_back({turned({6, 0}, 0.35 * i)});
  const sim::Summary summary = simulate(scenario_of(course)).summary;
  EXPECT_EQ(name_of(summary.outcome), "arrived");
  EXPECT_EQ(summary.alarmed_s, 0);
}

TEST(WarmStart, WaitsBesidePeopleWhoSurroundTheGoalAndDoesNotCircleThem) {
  Course course{.start = resting_at({-10, 0}), .goal = resting_at({0, 0})};
  for (int i = 0; i < 6; ++i) {
    const double bearing = std::numbers::pi * (i + 0.5) / 3;
    course.people.push_back({.position = turned({2, 0}, bearing), .heading = bearing - 3});
  }
  sim::Scenario scenario = scenario_of(course);
  scenario.simulation.duration = 50;
  for (const Planning planning : {Planning::on_request, Planning::none}) {
    scenario.pilot.planning = planning;
    const auto [flight, summary] = simulate(scenario);
    EXPECT_EQ(summary.alarmed_s, 0);
    ASSERT_EQ(name_of(summary.outcome), "timed_out");
    for (const sim::Moment& moment : std::span(flight.moments).last(150))
      ASSERT_LT(norm(moment.state.velocity), 0.3) << moment.time;
  }
}

TEST(WarmStart, FollowsARouteThatLeadsAwayFromTheGoalWithoutCallingItAStall) {
  sim::Scenario scenario = dead_end();
  scenario.simulation.duration = 30;
  const auto [flight, summary] = simulate(scenario, 1);
  EXPECT_EQ(name_of(summary.outcome), "arrived");
  EXPECT_THAT(summary.notes, ::testing::IsEmpty());
  EXPECT_LT(norm(flight.snapshots.at(1).route.back() - scenario.goal.position), 1e-6);

  scenario.pilot.planning = Planning::none;
  EXPECT_EQ(name_of(simulate(scenario).summary.outcome), "timed_out");
}

TEST(WarmStart, SetsOffForAGoalThatIsHoursAway) {
  sim::Scenario scenario = scenario_of(
      {.start = resting_at({0, 0}), .goal = resting_at({100'000, 0}), .discs = {{{20, 0}, 3}}});
  scenario.simulation.duration = 20;
  EXPECT_GT(simulate(scenario).flight.moments.back().state.position[0], 45);
}

TEST(WarmStart, DoesNotTakeASlitThatTheHullCannotPassForAClearWay) {
  sim::Scenario scenario =
      scenario_of({.start = resting_at({-10, 0}),
                   .goal = resting_at({10, 0}),
                   .polygons = {Polygon({{0, 0.3}, {0, 25}}), Polygon({{0, -0.3}, {0, -25}})}});
  scenario.controller.vehicle.radius = 0.5;
  scenario.controller.stall_time = 1000;
  scenario.people.push_back({"", {{0, {-15, 5}}, {40, {-15, -15}}}});
  EXPECT_EQ(name_of(simulate(scenario).summary.outcome), "arrived");
}

TEST(WarmStart, ASeedFixesTheFlight) {
  const sim::Scenario scenario = scenario_of(random_maze(3));
  EXPECT_EQ(simulate(scenario).flight.moments.back().state.position,
            simulate(scenario).flight.moments.back().state.position);
}

TEST(WarmStart, LeavesAClearFlightAsItIs) {
  sim::Scenario scenario = scenario_of({.start = resting_at({0, 0}), .goal = resting_at({15, 4})});
  const Vec3 with = simulate(scenario).flight.moments.back().state.position;
  scenario.pilot.planning = Planning::none;
  EXPECT_EQ(with, simulate(scenario).flight.moments.back().state.position);
}

TEST(WarmStart, LeavesAGentleDetourToTheController) {
  sim::Scenario scenario = scenario_of(
      {.start = resting_at({0, 0}), .goal = resting_at({20, 0}), .discs = {{{10, 1.1}, 1}}});
  const double with = simulate(scenario).summary.flight_s;
  scenario.pilot.planning = Planning::none;
  EXPECT_EQ(with, simulate(scenario).summary.flight_s);
}

TEST(WarmStart, LeadsRoundStandingPeopleUntilSomeoneWalks) {
  Cockpit cockpit(scenario_of({.start = resting_at({0, 0}), .goal = resting_at({20, 0})}),
                  Planning::on_request);
  std::array people{Person{.position = {9, 0}}, Person{.position = {4, 8}}};
  cockpit.input.people = people;
  cockpit.fly(0.5);
  EXPECT_FALSE(cockpit.pilot->route().empty());
  people[1].velocity = {0, 1};
  cockpit.update();
  EXPECT_TRUE(cockpit.pilot->route().empty());
}

TEST(WarmStart, SaysWhenThereIsNoWayOut) {
  sim::Scenario scenario = dead_end();
  scenario.polygons.push_back(wall({-12, 3}, {-12, -3}));
  scenario.simulation.duration = 12;
  const sim::Summary summary = simulate(scenario).summary;
  EXPECT_EQ(name_of(summary.outcome), "timed_out");
  EXPECT_THAT(summary.notes, Contains(HasSubstr("The planner found no route")));
}

TEST(Replanning, FollowsAGoalThatMoves) {
  Cockpit cockpit(dead_end(), Planning::on_request);
  cockpit.input.goal = {-4, 0, 2};
  ASSERT_TRUE(cockpit.fly(10));
  cockpit.input.goal = {-4, 5, 2};
  cockpit.fly(0.15);
  EXPECT_FALSE(cockpit.pilot->route().empty());
  EXPECT_TRUE(cockpit.fly(20));
}

TEST(Replanning, WidensTheBerthWhenSomeonesThresholdFalls) {
  Cockpit cockpit(scenario_of({.start = resting_at({0, 0}), .goal = resting_at({24, 0})}),
                  Planning::on_request);
  std::array people{Person{.position = {12, 0}}};
  cockpit.input.people = people;
  const auto berth = [&] {
    cockpit.fly(0.25);
    double widest = 0;
    for (const RoutePoint& point : cockpit.pilot->route())
      widest = std::max(widest, std::abs(point.position[1]));
    return widest;
  };
  const double before = berth();
  people[0].threshold = 0.5;
  EXPECT_GT(berth(), before + 1);
}

TEST(Replanning, EndsAStallBehindWallsThatWereSeenLate) {
  Cockpit cockpit(dead_end(), Planning::on_request);
  const auto walls = std::exchange(cockpit.input.polygons, {});
  cockpit.fly(0.15);
  ASSERT_TRUE(cockpit.pilot->route().empty());
  cockpit.input.polygons = walls;
  EXPECT_TRUE(cockpit.fly(45));
}

TEST(Replanning, GoesRoundNewObstaclesBeforeItStalls) {
  Cockpit cockpit(scenario_of({.start = resting_at({0, 0}), .goal = resting_at({40, 0})}),
                  Planning::on_request);
  cockpit.fly(0.5);
  ASSERT_TRUE(cockpit.pilot->route().empty());
  std::vector<Disc> discs{{{25, 0}, 6}};
  cockpit.input.discs = discs;
  cockpit.fly(1);
  ASSERT_FALSE(cockpit.pilot->route().empty());

  const RoutePoint end = cockpit.pilot->route().back();
  discs.push_back({{-20, 0}, 1});
  cockpit.input.discs = discs;
  cockpit.fly(1);
  const Route kept = cockpit.pilot->route();
  EXPECT_EQ(kept.back().time, end.time) << "an obstacle out of the way is no reason to plan";

  discs.back().center = horizontal(kept[kept.size() / 3].position);
  cockpit.fly(0.8);
  ASSERT_FALSE(cockpit.pilot->route().empty());
  for (const RoutePoint& point : cockpit.pilot->route()) {
    EXPECT_GT(norm(horizontal(point.position) - discs.back().center), 1);
  }
}

TEST(Replanning, SlowsDownAfterStallsAndThenSpeedsUpAgain) {
  sim::Scenario scenario = scenario_of({.start = resting_at({0, 0}),
                                        .goal = resting_at({10, 0}),
                                        .polygons = {wall({5, -80}, {5, 80})}});
  scenario.controller.prediction.wind_time = 0;  // being held would pass for a gale
  Cockpit cockpit(scenario, Planning::on_request);
  const auto route_speed = [&] {
    const Route route = cockpit.pilot->route();
    return norm(route[41].position - route[40].position) / (route[41].time - route[40].time);
  };
  for (; cockpit.input.time < 30; cockpit.input.time += 0.1) {  // it is held where it is
    cockpit.update();
    cockpit.pilot->plan();
  }
  EXPECT_LT(route_speed(), 1);
  cockpit.fly(32);  // each of three slowdowns is undone after ten seconds of route
  ASSERT_GT(cockpit.pilot->route().size(), 41);
  EXPECT_GT(route_speed(), 2.5);
}

TEST(Background, HandsOverEachRouteWhileUpdatesGoOn) {
  Cockpit cockpit(dead_end(), Planning::background);
  for (const double side : {8, -8, 8, -8}) {
    cockpit.input.goal[1] = side;
    do {
      EXPECT_TRUE(cockpit.update().ok());
      std::this_thread::yield();
    } while (cockpit.pilot->route().empty());
    EXPECT_LT(norm(cockpit.pilot->route().back().position - cockpit.input.goal), 1e-6);
  }
  EXPECT_TRUE(cockpit.fly(60));
}

TEST(Background, EndsCleanlyWhilePlanning) {
  for (int seed = 0; seed < 10; ++seed) {
    Cockpit cockpit(scenario_of(maze_course(seed, 15)), Planning::background);
    EXPECT_TRUE(cockpit.update().ok());
  }
}

TEST(Endurance, NoInputGivesACommandThatIsNotFiniteOrBreaksTheLimit) {
  for (int seed = 0; seed < 28; ++seed) {
    Endurance flight(seed);
    for (int update = 0; update < 300; ++update)
      ASSERT_TRUE(flight.update()) << seed << ", " << update;
  }
}

TEST(Route, ThatCannotBeUsedIsLeftOutAndReported) {
  Cockpit cockpit(dead_end(), Planning::none);
  for (const RoutePoint& bad : {RoutePoint{1, {std::nan(""), 0, 2}}, RoutePoint{-1, {1, 0, 2}}}) {
    const std::array route{RoutePoint{0, {0, 0, 2}}, bad};
    cockpit.input.route = route;
    EXPECT_TRUE(cockpit.update().bad_input);
  }
}

}  // namespace
}  // namespace berth::testing
