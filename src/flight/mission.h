// A flight's rules, as a state machine with no socket and no clock of its own.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "berth/flight/fly.h"
#include "launch.h"
#include "logbook.h"
#include "lookout.h"

namespace berth::flight {

struct Surroundings {
  std::function<double()> clock;  // s, monotonic
  Send send;
  std::function<control::Status(const control::Input&, control::Output&)> update;
  std::function<Route()> route;  // what the last update followed
  Say say;
};

/// It goes through its phases in order, and never back: nothing resumes after a stop.
class Mission {
 public:
  enum class Phase { waiting, climbing, flying, stopping, handing_over, done };

  Mission(const sim::Scenario& scenario, const Options& options, Surroundings surroundings);

  void hear_autopilot(std::string_view bytes) { autopilot_.hear(bytes, outside_.clock()); }
  void hear_people(std::string_view message);
  /// Stops the vehicle, if it is ours to stop. `reason` is a clause.
  void abort(const std::string& reason);
  /// Call it after anything is heard, and when it is `due`.
  void step();

  [[nodiscard]] double due() const { return due_; }
  [[nodiscard]] Phase phase() const { return phase_; }
  /// Whether the vehicle may be moving on our orders.
  [[nodiscard]] bool is_in_command() const {
    return phase_ != Phase::waiting && phase_ != Phase::done;
  }
  Autopilot& autopilot() { return autopilot_; }

  /// Once it is done.
  Record finish();

 private:
  [[nodiscard]] const Telemetry& telemetry() const { return autopilot_.telemetry(); }
  [[nodiscard]] bool has_state(double now) const;
  [[nodiscard]] bool may_rest_on_our_setpoints() const;
  [[nodiscard]] std::string find_fault(double now) const;

  bool take_turn(double now);
  void add_moment(double now);

  void wait(double now);
  Launch::Progress prepare(double now);
  void take_command(Phase phase, double now);
  void climb(double now);
  void fly(double now);
  void begin_stop(sim::Outcome ending, const std::string& reason);
  void keep_stopping(double now);
  void hand_over(double now);
  void yield(const std::string& reason);

  const sim::Scenario& scenario_;
  const Options& options_;
  Surroundings outside_;
  Autopilot autopilot_;
  PeopleFeed feed_;
  Lookout lookout_{scenario_, autopilot_.telemetry(), feed_};
  Launch launch_;
  Logbook logbook_;

  Phase phase_ = Phase::waiting;
  sim::Outcome ending_ = sim::Outcome::aborted;
  double phase_began_;
  double due_;                            // the next setpoint
  double flight_began_ = kInfinity;       // the scenario's t = 0
  std::optional<double> hold_requested_;  // when, last
  std::string last_news_;
  control::Output output_;
  std::optional<Vec3> applied_;  // in place of the last command
};

}  // namespace berth::flight
