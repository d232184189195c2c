#include "berth/sim/scenario.h"

#include "temporary_folder.h"

namespace berth::testing {
namespace {

const std::string kEnds = "start: {position: [-10, 0]}\ngoal: {position: [10, 0]}\n";

class ScenarioFile : public ::testing::Test {
 protected:
  sim::Scenario read(const std::string& text) {
    return sim::read_scenario(folder_.write("s.yaml", text));
  }

  TemporaryFolder folder_;
};

TEST_F(ScenarioFile, NeedsOnlyAStartAndAGoal) {
  const sim::Scenario scenario = read(kEnds);
  EXPECT_TRUE(scenario.start.position == (Vec3{-10, 0, 2}));
  EXPECT_EQ(scenario.controller.axes, 2);
  EXPECT_EQ(scenario.controller.samples, 2000);
  EXPECT_EQ(scenario.controller.period, 0.1);
  EXPECT_THAT(scenario.model_source, ::testing::HasSubstr("synthetic"));
  EXPECT_THAT(scenario.notes, ::testing::IsEmpty());
}

TEST_F(ScenarioFile, ReadsEveryBlock) {
  folder_.write("crowd.txt", "100 1 0 5\n200 1 4 5\n");
  folder_.write("model.yaml", "terms: {const: 0.5}");
  const sim::Scenario scenario = read(R"(
format: 1
seed: 7
vehicle: {dynamics: double_integrator, altitude: 3, radius: 0.2, max_speed: 4, max_acceleration: 5}
start: {position: [-10, 0, 1], velocity: [1, 0, 0.5]}
goal: {position: [10, 0, 2], tolerance: 0.1, speed_tolerance: 0.2}
bounds: {min: [-12, -8], max: [12, 8, 6]}
people:
  - {position: [0, 0.3], head_height: 1.2, heading: 3.0, velocity: [0, 1]}
crowd: {tracks: crowd.txt, head_height: 1.7, frame_rate: 25, start_time: 1}
obstacles:
  - disc: {center: [4, -4], radius: 1}
  - polygon: [[0, 2], [1, 2], [1, 5], [0, 5]]
safety: {model: model.yaml, threshold: 0.8, distance: 0.7}
controller: {preset: Dissertation, samples: 1e3, horizon: 30, step: 0.2, backend: cpu, threads: 2,
             warm_start: planner, costs: {people: {hit: 5}}}
planner: {degree: 7}
simulation: {period: 0.05, duration: 12, delay: 0.1}
)");
  const control::Options& options = scenario.controller;
  EXPECT_EQ(
      std::tuple(options.axes, options.seed, options.samples, options.horizon, options.threads),
      std::tuple(3, 7U, 1000, 30, 2));
  EXPECT_EQ(
      std::tuple(options.vehicle.radius, options.safety.distance, options.period, options.delay),
      std::tuple(0.2, 0.7, 0.05, 0));
  EXPECT_EQ(std::tuple(options.costs.people.hit, options.costs.arousal.hit), std::tuple(5, 1000));
  EXPECT_EQ(std::tuple(scenario.threshold, scenario.goal.tolerance, scenario.model_source),
            std::tuple(0.8, 0.1, "model.yaml"));
  EXPECT_TRUE(scenario.bounds.min == (Vec3{-12, -8, 0}));
  EXPECT_EQ(scenario.people.at(0).at(2).value().heading, 3);
  EXPECT_NEAR(scenario.people.at(0).at(2).value().position[1], 2.3, 1e-12);
  EXPECT_TRUE(scenario.people.at(1).at(0).value().position == (Vec2{1, 5}));
  EXPECT_EQ(scenario.discs.size() + scenario.polygons.size(), 2U);
  EXPECT_EQ(scenario.pilot.planning, pilot::Planning::on_request);
  EXPECT_EQ(scenario.pilot.planner.degree, 7);
}

TEST_F(ScenarioFile, SaysWhenACrowdIsNotThereDuringTheFlight) {
  folder_.write("crowd.csv", "t,id,x,y\n1700000000,a,0,0\n1700000009,a,1,0\n");
  EXPECT_THAT(read(kEnds + "crowd: {tracks: crowd.csv}").notes,
              ::testing::ElementsAre(::testing::HasSubstr("crowd.start_time")));
}

TEST_F(ScenarioFile, ARefusalGivesFileLineValueAndRule) {
  for (const auto& [line, message] : {
           std::pair{"controller: {sampels: 5}",
                     "s.yaml:3: controller.sampels = 5: unknown key; did you mean `samples`?"},
           {"threshold: 0.5", "did you mean `safety.threshold`?"},
           {"controller: {max_speed: 5}", "did you mean `vehicle.max_speed`?"},
           {"vehicle: {max_speed:5}", "put a space after the colon"},
           {"people: [[1, 2]]", "must hold `key: value` pairs, such as `position: ...`"},
           {"people: [{position: [1, 2], heading: 180}]", "must be in radians, not degrees"},
           {"vehicel: {radius: 1}", "s.yaml:3: vehicel: unknown key; did you mean `vehicle`?"},
           {"safety: {threshold: .nan}",
            "s.yaml:3: safety.threshold = .nan: must be a number from 1e-06"},
           {"controller: {step: 0}",
            "s.yaml:3: controller.step = 0: must be a number from 0.001 to 2"},
           {"controller: {samples: 1e12}",
            "controller.samples = 1e12: must be a whole number from 1 to 10000000"},
           {"controller: {samples: 1e7, horizon: 1000}", "samples × horizon must be at most"},
           {"controller: {backend: gpu}", "must be one of auto, cpu, cuda"},
           {"simulation: {period: 0}", "simulation.period = 0: must be"},
           {"simulation: {duration: 1e6}", "must be at most 1000000 periods"},
           {"safety: {model: lost.yaml}", "s.yaml:3: safety.model = lost.yaml: there is no file"},
           {"obstacles: [polygon: [[-11, -1], [-9, -1], [-10, 1]]]",
            "s.yaml:1: start.position = [-10, 0]: must be clear of every obstacle"},
           {"vehicle: {dynamics: quadrotor}", "must be double_integrator or a file"},
           {"format: 2", "later version"},
           {"obstacles: [disk: {center: [0, 0], radius: 1}]", "did you mean `disc`?"},
           {"obstacles: [disc: {centre: [0, 0], radius: 1}]", "did you mean `center`?"},
           {"obstacles: [polygon: [[0, 0]]]", "at least 3 vertices"},
           {"bounds: {min: [-11, -1], max: [9, 1]}",
            "s.yaml:2: goal.position = [10, 0]: must be within the bounds"},
           {"bounds: {min: [0, 0], max: [0, 1]}", "must exceed min"},
           {"people: [position: [1, 2, 3]]",
            "people.0.position = [1, 2, 3]: must be a list of 2 numbers"},
           {"people: {position: [1, 2]}", "people: must be a list"},
           {"people: [heading: 1]", "people.0.position: is required"},
       }) {
    EXPECT_THAT(([this, line = line] { read(kEnds + line); }), refuses_with(message));
  }
  EXPECT_THAT([this] { read("start: {position: [0, 0]}\ngoal: {position: [1, 1, 1]}"); },
              refuses_with("as many numbers"));
  EXPECT_THAT([this] { read(""); }, refuses_with("start: is required"));
}

}  // namespace
}  // namespace berth::testing
