// A mission and a mock autopilot, joined byte for byte, on a clock that the test turns.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "mission.h"
#include "mock_autopilot.h"

namespace berth::testing {

/// The scenario is a 20 m flight east at a height of 2 m. Change anything before the first run.
class Bench {
 public:
  using Mode = MockAutopilot::Mode;
  using Phase = flight::Mission::Phase;

  explicit Bench(Make make, Response response = Response::prompt);
  ~Bench();

  flight::Mission& mission();

  /// Time passes for the autopilot alone.
  void stall(double seconds);
  void run_for(double seconds);
  void run_until(Phase phase);
  /// Hovering at the start, it flies until it is moving at speed.
  void cruise();
  /// Runs to the end, and returns the notes as one text.
  std::string finish();

  sim::Scenario scenario;
  flight::Options options;
  MockAutopilot mock;
  double now = 0;
  std::function<std::string()> people;  // the feed's next message; empty for none
  std::function<void(const control::Input&)> before_update;
  std::function<void(control::Status&, control::Output&)> after_update;
  std::function<void()> after_tick;
  flight::Record record;

 private:
  void tick();

  std::unique_ptr<pilot::Pilot> pilot_;
  std::optional<flight::Mission> mission_;
};

/// A bench for each make.
class Rig : public ::testing::TestWithParam<Make>, public Bench {
 protected:
  Rig() : Bench(GetParam()) {}

  [[nodiscard]] static bool is_px4() { return GetParam() == Make::px4; }
};

inline std::string name_of_make(const ::testing::TestParamInfo<Make>& info) {
  return info.param == Make::px4 ? "Px4" : "ArduCopter";
}

}  // namespace berth::testing
