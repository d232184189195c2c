#include "back_ends.h"
#include "scene.h"

namespace berth::testing {
namespace {

class Determinism : public OnEachBackEnd {
 protected:
  std::vector<Vec3> commands_of(const Scene& scene) {
    const auto controller = make_controller(scene.options);
    control::Input input = scene.input();
    control::Output output;
    std::vector<Vec3> commands;
    for (int update = 0; update < 4; ++update) {
      controller->update(input, output);
      commands.push_back(output.command);
      input.time = output.plan[1].time;
      input.state = output.plan[1].state;
    }
    return commands;
  }
};

TEST_P(Determinism, ASeedFixesEveryBitWhateverTheThreads) {
  for (int seed = 0; seed < 12; ++seed) {
    Scene scene = random_scene(seed, seed < 8 ? 3001 : 20'011);
    const std::vector<Vec3> alone = commands_of(scene);
    for (const int threads : {2, 5}) {
      scene.options.threads = threads;
      EXPECT_TRUE(commands_of(scene) == alone) << "seed " << seed << ", threads " << threads;
    }
  }
}

TEST_P(Determinism, AnotherSeedGivesAnotherFlight) {
  Scene scene{.options = control::Options::dissertation(), .situation = {.goal = {5, 0, 0}}};
  const std::vector<Vec3> first = commands_of(scene);
  scene.options.seed += 1ULL << 32;
  EXPECT_FALSE(commands_of(scene) == first);
}

BERTH_RUN_ON(Determinism, BERTH_INSTRUCTION_SETS, "cuda");

}  // namespace
}  // namespace berth::testing
