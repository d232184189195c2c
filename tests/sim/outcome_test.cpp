// How flights are judged. The paths are made by hand or by the plant, and no controller flies them.
#include <cmath>

#include "berth/sim/notes.h"
#include "berth/sim/plant.h"
#include "berth/sim/results.h"
#include "random.h"
#include "temporary_folder.h"

namespace berth::testing {
namespace {

using sim::Arc;
using sim::Outcome;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// From t = 0, under a steady acceleration.
Arc arc_of(const Vec3& position, const Vec3& velocity, const Vec3& acceleration, double seconds) {
  const Vec3 change = seconds * acceleration;
  return {{0, {position, velocity}},
          {seconds, {position + seconds * (velocity + 0.5 * change), velocity + change}}};
}

/// It is `reach` further on after a second, and back where it began after two.
Arc there_and_back(const Vec3& position, const Vec3& reach) {
  return arc_of(position, 2.0 * reach, -2.0 * reach, 2);
}

class Outcomes : public ::testing::Test {
 protected:
  Outcomes() { read({}); }

  /// Starts a record, with one moment, of a flight in 3-D.
  void read(const std::vector<std::string>& overrides) {
    scenario_ = sim::read_scenario(
        folder_.write("s.yaml",
                      "start: {position: [0, 0, 2]}\ngoal: {position: [-20, 0, 2]}\n"
                      "controller: {samples: 32, backend: cpu, warm_start: none}"),
        overrides);
    flight_ = {.ending = Outcome::arrived, .moments = {{0, scenario_.start}}};
  }

  Outcome follow(const Arc& arc) {
    flight_.incidents.check_contacts(scenario_, arc);
    for (const Track& track : scenario_.people) {
      flight_.incidents.check_distance(scenario_.controller, track, arc);
    }
    return flight_.outcome();
  }

  Outcome drive(sim::Plant& plant, const Vec3& command) {
    plant.advance(command, {});
    for (const Arc& arc : plant.path()) follow(arc);
    return flight_.outcome();
  }

  /// Simulates a vehicle that is too weak for its controller to matter.
  const sim::Summary& drift(std::vector<std::string> overrides) {
    overrides.insert(overrides.begin(), {"vehicle.max_acceleration=0.01", "simulation.duration=2"});
    read(overrides);
    result_ = sim::simulate(scenario_);
    return result_.summary;
  }

  /// Adds updates whose diagnostics are the vehicle's own limits, as `change` leaves them.
  template <class Change>
  void add_updates(int count, const Change& change) {
    const Vehicle& vehicle = scenario_.controller.vehicle;
    sim::Update update{.diagnostics = {.speed_limit = vehicle.max_speed,
                                       .acceleration_limit = vehicle.max_acceleration}};
    change(update.diagnostics);
    flight_.moments.insert(flight_.moments.begin(), count, {.update = update});
  }

  [[nodiscard]] std::vector<std::string> notes() const { return notes_on(scenario_, flight_); }

  TemporaryFolder folder_;
  sim::Scenario scenario_;
  sim::Flight flight_;
  sim::Result result_;
};

TEST_F(Outcomes, AWallTouchedBetweenTwoRowsIsNamedByItsPlaceInTheFile) {
  read({"vehicle.radius=0.5",
        "obstacles=[polygon: [[-9, 5], [9, 5]], disc: {center: [0, -3], radius: 1}, "
        "polygon: [[1.5, -9], [1.5, 9]]]"});
  EXPECT_EQ(follow(there_and_back({0, 0, 2}, {0.9999, 0, 0})), Outcome::arrived);
  EXPECT_EQ(follow(there_and_back({0, 0, 2}, {1.0001, 0, 0})), Outcome::collided);
  EXPECT_THAT(notes(), ElementsAre("Hit the polygon obstacles.2 after 0.99 s, at 0.02 m/s."));
  flight_.incidents = {};
  follow(there_and_back({0, 0, 2}, {0, -2, 0}));
  EXPECT_THAT(notes(), ElementsAre("Hit the disc obstacles.1 after 0.50 s, at 2.00 m/s."));
}

TEST_F(Outcomes, AThinWallIsHitByAPointButNotByACurveRoundIt) {
  read({"obstacles=[polygon: [[1, -0.5], [1, 0.5]]]"});
  EXPECT_EQ(follow(arc_of({0, 0, 2}, {1, 2, 0}, {0, -2, 0}, 2)), Outcome::arrived);
  EXPECT_EQ(follow(there_and_back({0, 0, 2}, {1.01, 0, 0})), Outcome::collided);
}

TEST_F(Outcomes, TheGroundIsToldFromTheFence) {
  const auto bounce = [&](const std::string& floor, const Vec3& reach) {
    read({"bounds={min: [-30, -3, " + floor + "], max: [3, 3, 4]}"});
    return follow(there_and_back({0, 0, 2}, reach));
  };
  EXPECT_EQ(bounce("0", {2.999, -2.999, -1.999}), Outcome::arrived);
  EXPECT_EQ(bounce("-1", {0, 0, -2.9}), Outcome::arrived);
  EXPECT_EQ(bounce("-1", {0, 0, -4}), Outcome::hit_ground);
  EXPECT_THAT(notes(), ElementsAre("Hit the ground after 0.50 s, at 4.00 m/s."));
  EXPECT_EQ(bounce("1", {0, 0, -1.001}), Outcome::left_bounds);
  EXPECT_EQ(bounce("0", {3.1, -4, 0}), Outcome::left_bounds);
  EXPECT_THAT(notes(),
              ElementsAre(HasSubstr("Crossed the geofence's side at y = -3 after 0.50 s")));
  EXPECT_EQ(bounce("0", {4, 0, -2.1}), Outcome::hit_ground);
}

TEST_F(Outcomes, TheGroundCarriesAVehicleUntilItHasLiftedOff) {
  for (const char* dynamics : {"double_integrator", BERTH_SOURCE_DIR "/models/arducopter.yaml"}) {
    read({"start.position=[0, 0, 0]", "simulation={delay: 0.25, wind: [0, 0, -0.5]}",
          std::string("vehicle.dynamics=") + dynamics});
    sim::Plant plant(scenario_);
    for (int i = 0; i < 15; ++i) ASSERT_EQ(drive(plant, {0, 0, 2}), Outcome::arrived) << i;
    EXPECT_GT(plant.state().position[2], 0.2);
    for (int i = 0; i < 40; ++i) drive(plant, {0, 0, -2});
    EXPECT_EQ(flight_.outcome(), Outcome::hit_ground);
  }
}

TEST_F(Outcomes, ThePathOfALongPeriodIsThatOfManyShortOnes) {
  for (const char* dynamics : {"double_integrator", BERTH_SOURCE_DIR "/models/arducopter.yaml"}) {
    const auto plant_with = [&](const std::string& period) {
      read({"simulation={delay: 0.6, period: " + period + "}",
            std::string("vehicle.dynamics=") + dynamics});
      return sim::Plant(scenario_);
    };
    sim::Plant slow = plant_with("2");
    sim::Plant quick = plant_with("0.04");
    Random random(1);
    for (int period = 0; period < 3; ++period) {
      const Vec3 command = random.within<3>(2);
      slow.advance(command, {});
      for (int step = 0; step < 50; ++step) {
        quick.advance(command, {});
        const double time = quick.path().back().to.time;
        const auto arc = std::find_if(slow.path().begin(), slow.path().end() - 1,
                                      [&](const Arc& any) { return any.to.time >= time; });
        ASSERT_LT(norm(arc->at(time).state.position - quick.state().position), 2e-4) << time;
      }
    }
  }
}

TEST_F(Outcomes, IntrusionIsJudgedWithinAPersonsHeightsAndByTheirOwnDistance) {
  const auto pass = [&](double y, double z) {
    read({"safety.overhead=3",
          "people=[{position: [5, 0], head_height: 5, distance: 1}, {position: [5, 9]}]"});
    return follow(arc_of({0, y, z}, {5, 0, 0}, {}, 2));
  };
  EXPECT_EQ(pass(0.9, 7.9), Outcome::intruded);
  EXPECT_THAT(notes(), ElementsAre("Came within 0.900 m of person 1 after 1.00 s; their safety "
                                   "distance is 1 m."));
  EXPECT_EQ(pass(0.9, 3.1), Outcome::intruded);
  EXPECT_EQ(pass(0.9, 8.1), Outcome::arrived);
  EXPECT_THAT(notes(), ElementsAre("Flew over person 1 after 1.00 s, 3.1 m above their head."));
  for (const auto& [y, z] : {std::pair{0.0, 2.9}, {1.01, 5.0}, {1.01, 9.0}, {8.3, 2.0}}) {
    EXPECT_EQ(pass(y, z), Outcome::arrived);
    EXPECT_THAT(notes(), IsEmpty());
  }
}

TEST_F(Outcomes, TheDeepestIntrusionIsThatOfDenseSampling) {
  Random random(2);
  int intrusions = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const auto state = [&] {
      return VehicleState{random.within<3>(2) + Vec3{0, 0, 3}, random.within<3>(4)};
    };
    const Arc arc{{1, state()}, {3, state()}};
    Track track;
    for (double time = random.between(0, 2); track.waypoints.size() < 4;) {
      track.waypoints.push_back({time, random.within<2>(2)});
      time += random.between(0.3, 1);
    }
    double least = 0.6;
    for (int sample = 0; sample <= 4000; ++sample) {
      const auto [time, at] = arc.at(1 + sample / 2000.0);
      const std::optional<Person> person = track.at(time);
      if (!person || !person->heights(2).holds(at.position[2])) continue;
      least = std::min(least, sim::distance_to(*person, at.position, {}));
    }
    sim::Incidents incidents;
    incidents.check_distance(scenario_.controller, track, arc);
    const double found = incidents.intrusion ? incidents.intrusion->distance : 0.6;
    ASSERT_THAT(least - found, AllOf(::testing::Gt(-1e-3), ::testing::Lt(0.01))) << trial;
    intrusions += incidents.intrusion ? 1 : 0;
  }
  EXPECT_GT(intrusions, 30);
}

TEST_F(Outcomes, TheWorstThatHappenedWins) {
  const auto expect = [&](const char* name) { EXPECT_EQ(name_of(flight_.outcome()), name); };
  flight_.check_arousal("7\x1b", 0.54, 0.5, true);
  flight_.check_arousal("sudden", 9, 0.5, false);
  expect("arrived");
  EXPECT_THAT(notes(), ElementsAre("The arousal of person 7? reached 0.540 after 0.00 s, over "
                                   "their threshold of 0.5."));
  flight_.ending = Outcome::timed_out;
  expect("timed_out");
  flight_.check_arousal("7", 0.23, 0.2, true);
  flight_.check_arousal("8", 2.1, 2, true);
  expect("alarmed");
  flight_.ending = Outcome::aborted;
  expect("aborted");
  flight_.incidents.intrusion = sim::Encroachment{};
  expect("intruded");
  flight_.incidents.fence = sim::Contact{};
  expect("left_bounds");
  flight_.incidents.ground = sim::Contact{};
  expect("hit_ground");
  flight_.incidents.obstacle = sim::Contact{};
  expect("collided");
}

TEST_F(Outcomes, TheSimulatorSeesWhatNoRowShows) {
  // The wind turns the vehicle back 1 m on, halfway through its only period.
  const auto bounce = [&](const std::string& change) {
    return drift(
        {"simulation.period=2", "simulation.wind=[-2, 0]", "start.velocity=[2, 0]", change});
  };
  EXPECT_EQ(bounce("obstacles=[polygon: [[0.9, -1], [0.9, 1]]]").outcome, Outcome::collided);
  EXPECT_EQ(bounce("bounds={min: [-30, -1], max: [0.9, 1]}").outcome, Outcome::left_bounds);
  const sim::Summary summary = bounce("people=[position: [1.5, 0]]");
  EXPECT_EQ(summary.outcome, Outcome::intruded);
  EXPECT_GT(summary.nearest_person_m, 1.4);
  EXPECT_THAT(summary.notes, Contains(HasSubstr("Time ran out")));
}

TEST_F(Outcomes, SomeoneWhoComesAndGoesWithinAPeriodCountsOnceNoticed) {
  const auto visit = [&](const std::string& rows) {
    const auto crowd = folder_.write("crowd.csv", "t,id,x,y\n" + rows);
    return drift({"simulation.period=2", "crowd.tracks=" + crowd.string()}).outcome;
  };
  EXPECT_EQ(visit("0.1,a,0,3\n1.9,a,0,0\n"), Outcome::intruded);
  EXPECT_EQ(visit("0.1,a,0,0\n1.9,a,0,3\n"), Outcome::timed_out);
}

TEST_F(Outcomes, APersonsOwnThresholdDecidesTheirAlarm) {
  const std::string model =
      "safety.model=" + folder_.write("model.yaml", "terms: {const: 0.5}").string();
  EXPECT_EQ(drift({model, "safety.threshold=0.4", "people=[{position: [9, 0], threshold: 0.6}]"})
                .alarmed_s,
            0);
  const std::string timid = "people=[{position: [9, 0], threshold: 0.4}]";
  const sim::Summary late = drift({model, timid});
  EXPECT_EQ(std::tuple(late.outcome, late.reached_goal, late.has_arrived()),
            std::tuple(Outcome::alarmed, false, false));
  EXPECT_NEAR(late.alarmed_s, 2.1, 1e-9);
  const sim::Summary there = drift({model, timid, "goal.position=[0, 0, 2]"});
  EXPECT_EQ(std::tuple(there.outcome, there.reached_goal, there.has_arrived()),
            std::tuple(Outcome::alarmed, true, true));
}

TEST_F(Outcomes, AHiddenStateLeavesAPersonsOwnThresholdAlone) {
  const sim::Result result = sim::simulate(sim::read_scenario(
      BERTH_SOURCE_DIR "/configs/adaptive.yaml",
      std::vector<std::string>{"people=[{position: [0, 0], threshold: 0.123}, position: [0, 5]]",
                               "simulation.duration=2", "controller.samples=32"}));
  ASSERT_GE(result.flight.minds.steps.size(), 2);
  for (const sim::MindStep& step : result.flight.minds.steps) {
    EXPECT_EQ(step.belief.threshold == 0.123, step.person == 0);
  }
}

TEST_F(Outcomes, SaysWhoStandsTooNearAGoalThatWasNotReached) {
  const std::string model =
      "safety.model=" + folder_.write("model.yaml", "terms: {const: 0.5}").string();
  const auto notes_with = [&](const std::string& person, Outcome ending = Outcome::timed_out) {
    read({model, "people=[{position: [-20, 1], " + person + "}]"});
    flight_.ending = ending;
    return notes();
  };
  EXPECT_THAT(notes_with("distance: 1.1"),
              Contains("The goal is 1.00 m from where person 1 stands: hovering there would be "
                       "within their safety distance."));
  EXPECT_THAT(notes_with("threshold: 0.4"), Contains(HasSubstr("would alarm them")));
  const auto is_silent = Not(Contains(HasSubstr("hovering")));
  EXPECT_THAT(notes_with("distance: 0.9"), is_silent);
  EXPECT_THAT(notes_with("distance: 1.1, head_height: 9"), is_silent);
  EXPECT_THAT(notes_with("distance: 1.1, velocity: [1, 0]"), is_silent);
  EXPECT_THAT(notes_with("threshold: 0.4", Outcome::arrived), is_silent);
}

TEST_F(Outcomes, SaysWhyALimitWasLowered) {
  using control::Diagnostics;
  const auto notes_with = [&](int count, const auto& change) {
    flight_.moments.resize(1);
    flight_.moments[0] = {};
    add_updates(count, change);
    add_updates(100 - count, [](Diagnostics&) {});
    return notes();
  };
  const auto windy = [](Diagnostics& d) { d.speed_limit = 2, d.wind = {0.6, 0.8, 0}, d.lag = 0.3; };
  EXPECT_THAT(notes_with(50, windy),
              ElementsAre("Speed was held to 2 m/s, not 3, in 50 of 100 updates: the wind pushed "
                          "with 1 m/s²; the vehicle answered 0.3 s late."));
  EXPECT_THAT(notes_with(5, windy), IsEmpty());
  EXPECT_THAT(notes_with(100, [](Diagnostics& d) { d.speed_limit = 2.9; }), IsEmpty());
  EXPECT_THAT(notes_with(50, [](Diagnostics& d) { d.acceleration_limit = 1; }),
              ElementsAre(AllOf(HasSubstr("Acceleration was held to 1 m/s²"),
                                HasSubstr("delivered less"))));
  const auto replaced = [](Diagnostics& d) { d.command_replaced = true; };
  EXPECT_THAT(notes_with(2, replaced), IsEmpty());
  EXPECT_THAT(notes_with(9, replaced), ElementsAre(HasSubstr("replaced, in 9 of 100 updates")));
  read({"vehicle={max_speed: 20, max_acceleration: 1}"});
  EXPECT_THAT(notes_with(100, [](Diagnostics& d) { d.speed_limit = 4.5; }),
              ElementsAre(AllOf(HasSubstr("Speed was held to 4.5"), HasSubstr("horizon"))));
}

TEST_F(Outcomes, APersonsOwnLimitsAreChecked) {
  for (const std::string key : {"distance", "threshold"}) {
    EXPECT_THAT([&] { read({"people=[{position: [5, 0], " + key + ": -1}]"}); }, refuses_with(key));
  }
}

}  // namespace
}  // namespace berth::testing
