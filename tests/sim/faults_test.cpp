// Faults that users of other MPPI libraries report. A NaN cost is in control/weighting_test.cpp,
// and older processors are in cli/test_portability.py.
#include <gmock/gmock.h>

#include "flying.h"
#include "shift_plan.h"

namespace berth::testing {
namespace {

using Fault = Flying;
using control::Status;
using sim::Moment;
using sim::Update;

const std::string kPillar = "obstacles=[disc: {center: [0, 0], radius: 1.5}]";

double speed_of(const Moment& moment, const Update& /*update*/) {
  return norm(moment.state.velocity);
}

std::string seed(int value) { return "seed=" + std::to_string(value); }

TEST_P(Fault, ZeroNoiseOnAnAxisStillGivesFiniteCommands) {
  fly({"controller.sampling.noise=[1, 0]", "controller.preset=dissertation",
       "simulation.duration=10"});
  EXPECT_GT(flight_.moments.back().state.position[0], 0);
  EXPECT_EQ(flight_.moments.back().state.position[1], 0);
  EXPECT_ARRIVES(fly({"controller.sampling.noise=[1, 0]"}));
}

TEST_P(Fault, WeightsNeitherCollapseNorGoFlat) {
  fly({"start.position=[0.2, 0]", "people=[position: [0, 0]]"});  // every sample intrudes
  EXPECT_TRUE(flight_.moments[0].update.value().status.no_safe_plan);
  EXPECT_NEAR(flight_.moments[0].update.value().diagnostics.effective_samples,
              scenario_.controller.sampling.effective_samples, 1);
  EXPECT_GT(flight_.moments.at(8).nearest, 0.6) << "0.4 m takes 0.63 s at the limit";
  fly({});  // and here none does
  EXPECT_NEAR(flight_.moments[0].update.value().diagnostics.effective_samples,
              scenario_.controller.sampling.effective_samples, 1);
}

TEST_P(Fault, AnAverageOfBothSidesThatHitsIsReplaced) {
  const std::array discs{Disc{{5, 0}, 1}};
  int replaced = 0;
  for (std::uint64_t i = 0; i < 30; ++i) {
    const auto controller = make_controller({.seed = i, .sampling = {.effective_samples = 30}});
    control::Output output;
    EXPECT_TRUE(
        controller->update({.state = {{}, {3, 0, 0}}, .goal = {12, 0, 0}, .discs = discs}, output)
            .ok());
    for (const auto& point : output.plan)
      EXPECT_GT(norm(horizontal(point.state.position) - discs[0].center), 1);
    replaced += output.diagnostics.origin != control::Origin::average ? 1 : 0;
  }
  EXPECT_GT(replaced, 15);
}

TEST_P(Fault, LimitsHoldAfterAllSmoothing) {
  for (const std::string period : {"0.03", "0.1", "0.25"}) {
    EXPECT_ARRIVES(fly({kPillar, "simulation.period=" + period,
                        "vehicle={max_speed: 2.2, max_acceleration: 1.3}"}));
    EXPECT_LE(peak(speed_of), 2.2 + 1e-9);
    EXPECT_LE(peak([](auto&, const Update& update) { return norm(update.command); }), 1.3 + 1e-9);
  }
}

TEST_P(Fault, CruisesAtTheLimitUnderTightOrLopsidedLimits) {
  for (const auto& [change, limit] : {std::pair{"vehicle.max_speed=3", 3.0},
                                      {"vehicle={max_speed: 0.8, max_acceleration: 0.3}", 0.8},
                                      {"simulation.wind=[-1.2, 0.6]", 3}}) {
    for (int axis = 0; axis < 2; ++axis) {
      const auto midway = [&] {
        return flight_.moments[flight_.moments.size() * 11 / 20].state.velocity[axis];
      };
      EXPECT_NEAR(mean_over_seeds({change}, midway), axis == 0 ? limit : 0,
                  (axis == 0 ? 0.02 : 0.05) * limit)
          << change;
    }
  }
}

TEST_P(Fault, SettlesAtTheGoalWithoutOvershootOrOrbit) {
  fly({"goal.tolerance=0", "start.velocity=[0, 3]", "simulation.duration=20"});
  EXPECT_LT(peak([](const Moment& moment, auto&) { return moment.state.position[0]; }), 10.15);
  for (const Moment& moment : std::span(flight_.moments).subspan(130)) {
    EXPECT_LT(norm(moment.state.position - scenario_.goal.position), 0.02);
    EXPECT_LT(norm(moment.state.velocity), 0.02);
  }
  EXPECT_FALSE(ever(&Status::stalled));
}

TEST_P(Fault, CommitsToOneSideOfAnObstacle) {
  int switched = 0;
  for (int i = 1; i <= 20; ++i) {
    EXPECT_ARRIVES(fly({kPillar, seed(i)}));
    // Over the last 6 m before the pillar, where it has to have chosen.
    const auto farthest = [&](double side) {
      return peak([&](const Moment& moment, auto&) {
        return std::abs(moment.state.position[0] + 3) < 3 ? side * moment.state.position[1] : 0;
      });
    };
    switched += std::min(farthest(1), farthest(-1)) > 0.15 ? 1 : 0;
    EXPECT_LT(summary_.flight_s, 9) << i;
  }
  EXPECT_LE(switched, 1) << "about one flight in a hundred drifts across once";
}

TEST_P(Fault, FlyingOutsideTheModelsDataIsReported) {
  const auto is_outside = [](auto&, const sim::Update& update) {
    return update.diagnostics.outside_data;
  };
  const std::string person = "people=[{position: [0, 0.3]}]";
  EXPECT_THAT(fly({person}).notes,
              ::testing::Not(::testing::Contains(::testing::HasSubstr("data"))));
  EXPECT_EQ(peak(is_outside), 0);
  EXPECT_THAT(fly({person, "vehicle.altitude=12"}).notes,
              ::testing::Contains(::testing::HasSubstr("flies 10.4 m above people's heads")));
  EXPECT_EQ(peak(is_outside), 1);
}

TEST_P(Fault, AStallIsAStatus) {
  EXPECT_EQ(name_of(fly({"obstacles=[polygon: [[0, -50], [0, 50]]]", "simulation.duration=15",
                         "controller.warm_start=none"})
                        .outcome),
            "timed_out");
  EXPECT_FALSE(flight_.moments[50].update.value().status.stalled);
  EXPECT_TRUE(ever(&Status::stalled));
  EXPECT_FALSE(ever(&Status::no_safe_plan));
  EXPECT_THAT(summary_.notes, ::testing::Contains(::testing::HasSubstr("getting no nearer")));
}

TEST_P(Fault, AThresholdThatTheModelCannotReachGetsANote) {
  const auto notes_at = [&](const std::string& threshold) {
    return fly({"people=[{position: [0, 1]}]", "simulation.duration=0.1",
                "safety.threshold=" + threshold})
        .notes;
  };
  const auto has_note = ::testing::Contains(::testing::HasSubstr("has no effect"));
  EXPECT_THAT(notes_at("10"), has_note);
  EXPECT_THAT(notes_at("1.4"), ::testing::Not(has_note));
}

TEST_P(Fault, AFlightCutShortSaysHowFarItHadToGo) {
  EXPECT_THAT(fly({"simulation.duration=0.1"}).notes,
              ::testing::Contains(
                  ::testing::HasSubstr("20 m from the goal; a longer simulation.duration")));
}

TEST_P(Fault, ThePlanIsShiftedByElapsedTime) {
  const sim::Summary at_the_step = fly({kPillar});
  EXPECT_ARRIVES(fly({kPillar, "simulation.period=0.04"}));
  EXPECT_NEAR(summary_.flight_s, at_the_step.flight_s, 0.4);
  EXPECT_LT(summary_.rms_jerk, 1.3 * at_the_step.rms_jerk);

  for (const auto& [steps, expected] :
       {std::pair{1.0, std::array{4.F, 8.F, 0.F}}, {0.25, {1, 5, 6}}, {7, {0, 0, 0}}}) {
    std::array plan{0.F, 4.F, 8.F};
    control::shift_plan(plan, 1, steps);
    EXPECT_EQ(plan, expected);
  }
}

TEST_P(Fault, ActuatorDelayCausesNoWobble) {
  const auto jerk = [&] { return summary_.rms_jerk; };
  const auto seconds = [&] { return summary_.flight_s; };
  const std::vector<std::string> delayed{kPillar, "simulation.delay=0.35"};
  // With no delay at all, the step up to the first command would fall before the first row.
  const double prompt_jerk = mean_over_seeds({kPillar, "simulation.delay=0.1"}, jerk);
  EXPECT_NEAR(mean_over_seeds(delayed, seconds), mean_over_seeds({kPillar}, seconds) + 0.35, 0.3);
  EXPECT_LT(mean_over_seeds(delayed, jerk), 1.2 * prompt_jerk);
  EXPECT_LE(peak(speed_of), 3 + 1e-9);
  EXPECT_GT(fly({kPillar, "simulation.delay=0.35", "controller.delay=0",
                 "controller.prediction.wind_time=0"})
                .rms_jerk,
            1.5 * prompt_jerk)
      << "the fault should show when the delay is neither replayed nor learned";
}

TEST_P(Fault, FastSamplesDoNotJumpAThinWall) {
  for (const std::string preset : {"default", "dissertation"}) {
    EXPECT_ARRIVES(fly({"controller.preset=" + preset,
                        "obstacles=[polygon: [[0, -3], [0.001, -3], [0.001, 3], [0, 3]]]",
                        "vehicle={max_speed: 8, max_acceleration: 6}",
                        "goal={position: [10, 0], tolerance: 3, speed_tolerance: 9}"}));
    EXPECT_GT(peak([](const Moment& moment, auto&) { return std::abs(moment.state.position[1]); }),
              3);
  }
}

TEST_P(Fault, UtmCoordinatesLoseNoPrecision) {
  const auto crossing = [&](double east, double north) {
    const auto at = [&](double x, double y) {
      return "[" + text_of(east + x) + ", " + text_of(north + y) + "]";
    };
    return fly({"start.position=" + at(-10, 0),
                "goal={tolerance: 0.02, position: " + at(10, 0) + "}",
                "people=[position: " + at(0, 0.25) + "]",
                "obstacles=[disc: {radius: 1, center: " + at(5, -1) + "}]"});
  };
  const sim::Summary local = crossing(0, 0);
  EXPECT_ARRIVES(crossing(691'000, 5'334'000));
  EXPECT_NEAR(summary_.flight_s, local.flight_s, 0.3);
  EXPECT_NEAR(summary_.nearest_person_m, local.nearest_person_m, 0.1);
}

BERTH_RUN_ON(Fault, BERTH_INSTRUCTION_SETS, "cuda");

}  // namespace
}  // namespace berth::testing
