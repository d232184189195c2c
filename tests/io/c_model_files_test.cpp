#include <gmock/gmock.h>

#include "../control/c_handles.h"
#include "berth/control/c_options.h"
#include "berth/io/arousal_file.h"
#include "berth/io/dynamics_file.h"

namespace berth::testing {
namespace {

constexpr const char* kArousal = BERTH_SOURCE_DIR "/models/arousal.yaml";
constexpr const char* kDynamics = BERTH_SOURCE_DIR "/models/arducopter.yaml";

TEST(CModelFiles, GiveTheOptionsWhatTheReadersRead) {
  const COptions options = quick_options();
  options->controller.safety.model = {};
  ASSERT_TRUE(berth_options_read_arousal(options.get(), kArousal));
  ASSERT_TRUE(berth_options_read_dynamics(options.get(), kDynamics));
  EXPECT_EQ(options->controller.safety.model.weights, io::read_arousal_model(kArousal).weights);
  EXPECT_EQ(std::get<dynamics::LinearModel>(options->controller.dynamics).a,
            io::read_dynamics_model(kDynamics).a);
  EXPECT_NE(CController(berth_create(options.get())), nullptr);
}

TEST(CModelFiles, AFileThatCannotBeReadStopsTheControllerBeingMade) {
  const COptions options = quick_options();
  EXPECT_FALSE(berth_options_read_arousal(options.get(), kDynamics));
  EXPECT_FALSE(berth_options_read_dynamics(options.get(), nullptr));
  EXPECT_EQ(CController(berth_create(options.get())), nullptr);
  EXPECT_THAT(berth_error(), ::testing::HasSubstr("arducopter.yaml"));
}

}  // namespace
}  // namespace berth::testing
