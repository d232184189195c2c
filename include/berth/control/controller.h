// The MPPI controller.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "berth/control/options.h"
#include "berth/control/status.h"
#include "berth/world/route.h"
#include "berth/world/world.h"

namespace berth::control {

/// Everything here may change at every update. The spans are read only during the call.
struct Input {
  double time = 0;  // s, monotonic, at which `state` held
  VehicleState state{};
  Vec3 goal{};
  double threshold = 1;  // the arousal that nobody should reach
  std::span<const Person> people{};
  std::span<const Disc> discs{};
  std::span<const Polygon> polygons{};
  Bounds bounds{};
  /// What was really sent to the vehicle after the last update, if that was not its command.
  std::optional<Vec3> applied{};
  /// What is left of a route to follow, from the point that the vehicle has come to.
  Route route{};
  /// An own model's states after position and velocity. Without them the controller tracks them.
  std::span<const double> other_states{};
};

struct PlanPoint {
  double time = 0;
  VehicleState state{};
  Vec3 command{};  // m/s²; the acceleration asked for since the point before
};

/// The parts of the plan's cost.
struct CostShares {
  double progress = 0;
  double effort = 0;
  double arousal = 0;
  double people = 0;
  double obstacles = 0;
};

/// Where the plan came from.
enum class Origin { average, best_sample, previous_plan, braking, feedback };

/// What the controller is doing about getting to the goal.
enum class Guidance {
  cruising,      // it heads for the goal, or follows the route
  searching,     // it has stalled far from the goal, and looks for a way round
  waiting,       // someone stands at the goal, or there is no way round
  standing_off,  // someone blocks a passage, and it waits with room to react
  passing,       // it passes someone in a passage, slowly and at the side
};

struct Diagnostics {
  CostShares costs{};
  Origin origin = Origin::average;
  Guidance guidance = Guidance::cruising;
  double effective_samples = 0;  // (Σw)² / Σw²
  double temperature = 0;
  int samples_scored = 0;
  Vec3 wind{};  // m/s², as estimated
  /// The horizontal limits in force: the vehicle's, or less if wind, gusts, lag or weak braking
  /// call for that.
  double speed_limit = 0;
  double acceleration_limit = 0;
  double lag = 0;  // s by which the vehicle has answered later than its model
  /// The sampled command would have left no clear stop, and another was sent.
  bool command_replaced = false;
  /// Someone sees the vehicle as the arousal model's data never did, so it errs on the safe side.
  bool outside_data = false;
};

struct Output {
  /// To hold until the next update: m/s², or m/s if an identified model takes velocities.
  Vec3 command{};
  std::span<const double>
      inputs{};  // an own model's, for that command; valid until the next update
  std::span<const PlanPoint> plan{};  // horizon + 1 points, valid until the next update
  Diagnostics diagnostics{};
};

/// Use one controller from one thread at a time. Controllers share nothing, outside a `Batch`.
class Controller {
 public:
  /// Null, with the reason in `error`, if the options are invalid or their back end cannot run.
  static std::unique_ptr<Controller> create(const Options& options, std::string& error);

  Controller(const Controller&) = delete;
  Controller& operator=(const Controller&) = delete;
  ~Controller();

  /// Allocates nothing. Whatever the input, the command is finite and within the limits.
  Status update(const Input& input, Output& output) noexcept;

  /// The halves of `update`, to be called in turn. A GPU scores the samples between them, while the
  /// caller is free to do other work.
  void begin_update(const Input& input) noexcept;
  Status finish_update(Output& output) noexcept;

  /// The positions, one a step, of sample `index` of the last update, as far as `path` has room.
  void trace_sample(int index, std::span<Vec3> path) noexcept;

  [[nodiscard]] const Options& options() const noexcept;
  /// `cpu` or `cuda`.
  [[nodiscard]] Backend backend() const noexcept;
  /// The GPU's name, or the instruction set.
  [[nodiscard]] std::string device() const;
  /// Why the GPU is not in use although it was allowed; otherwise empty.
  [[nodiscard]] std::string why_not_gpu() const;

  /// Back ends and tests make controllers from parts.
  class Engine;
  explicit Controller(std::unique_ptr<Engine> engine);

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace berth::control
