// What is fixed when a controller is made.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "berth/arousal/model.h"
#include "berth/control/own_model.h"
#include "berth/dynamics/double_integrator.h"
#include "berth/dynamics/linear_model.h"
#include "berth/math/setting.h"
#include "berth/world/world.h"

namespace berth::control {

enum class Backend { automatic, cpu, cuda };
enum class InstructionSet { best, sse2, avx2, avx512, neon };

/// A double integrator, an identified model, or one of your own.
using Dynamics = std::variant<std::monostate, dynamics::LinearModel, OwnModel>;

struct Safety {
  arousal::Model model = arousal::built_in_model();
  double distance = 0.6;               // m, horizontal, from the hull to a person's centre
  double overhead = kDefaultOverhead;  // m above a head up to which that distance holds
  /// Of the braking, what the stop that each command must leave may count on; 0 for no such check.
  double braking_share = 0.8;
};

/// Hazards out of reach within the horizon do not count. Past a capacity the nearest are kept.
struct Capacity {
  static constexpr int kMostPeople = 100'000;
  static constexpr int kMostEdges = 1'000'000;

  int people = 128;
  int edges = 1024;  // a disc counts as one
};

struct Sampling {
  std::optional<Vec3> noise{};    // m/s², standard deviation; by default see `noise_deviation`
  double finest_scale = 0.025;    // each sample scales the noise by a factor between this and 1
  double knot_spacing = 1.7;      // s between independent draws, joined by straight lines
  double effective_samples = 21;  // what the self-set temperature aims for
  double average_bias = 8;        // temperatures by which a plan must beat the smoother average
  double temperature = 0;  // 0 sets it at each update; any other λ is Algorithm 3 as printed
};

/// The cost of one step, where `depth` is how far past a limit it goes:
/// hit × [depth > 0] + slope × max(0, depth + margin)².
struct Barrier {
  double hit;
  double slope;
  double margin;
};

struct Costs {
  // Each step costs `progress` × a distance ÷ the acceleration limit. The next five shape it.
  double progress = 1;
  double progress_lead = 0.15;  // s; it is measured to the goal from where the velocity leads
  double arrival = 55;          // the last metres count this many times more
  double arrival_time = 0.8;    // s; they are those that top speed covers in this time
  double cruising = 7.5;        // s; far from the goal, this times the speed is taken off
  double outlook = 8;           // s past the horizon for which the last distance goes on counting

  double route = 40;  // in place of those, on the distance from a route ÷ the acceleration limit

  double height = 20;       // each step, on the metres above or below both the start and the goal
  double terminal = 0;      // once, on |position - goal|² + |velocity|²
  double smoothness = 0.7;  // each step, on (jerk ÷ the acceleration limit)²
  double half_life = 2.5;   // s, of hazards' weight along the horizon; 0 for no discount
  Barrier arousal{500, 500, 0.2};         // depth: arousal ÷ threshold - 1
  Barrier people{3000, 1000, 0.3};        // depth: m inside the safety distance
  Barrier overflight{1500, 500, 0.3};     // depth: the same, higher up than that distance holds
  Barrier obstacles{30'000, 1000, 0.25};  // depth: m inside an obstacle or outside the geofence
};

struct Prediction {
  bool people_move = true;   // at constant velocity; otherwise they are taken to stand still
  double growth_rate = 0.2;  // m/s by which the safety distance grows along the horizon
  double growth_time = 2;    // s for which it grows
  double wind_time = 1;      // s over which the wind is averaged; 0 for no estimate
  dynamics::Integration integration = dynamics::Integration::exact;
};

/// The defaults are the `default` preset.
struct Options {
  int axes = 2;  // 2 flies level, 3 flies in space
  Vehicle vehicle{};
  Dynamics dynamics{};
  Safety safety{};

  int samples = 2000;
  int horizon = 50;     // steps
  double step = 0.1;    // s
  double period = 0;    // s between updates; 0 for one step
  double delay = 0;     // s from an update's time until its command acts, on top of a model's delay
  double deadline = 0;  // s that an update may take; 0 for no limit
  double stall_time = 5;  // s without progress that count as a stall
  std::uint64_t seed = 1;

  Backend backend = Backend::automatic;
  InstructionSet instruction_set = InstructionSet::best;
  int threads = 1;  // of the CPU back end; the result does not depend on it
  Capacity capacity{};
  /// Monotonic seconds for the deadline; the steady clock by default. Only `update`'s own thread
  /// calls it, and it must not throw.
  std::function<double()> clock{};

  Sampling sampling{};
  Costs costs{};
  Prediction prediction{};

  /// Algorithm 3 of H.-J. Yoon's dissertation, as printed. It is a poor pilot.
  static Options dissertation();
};

inline constexpr Range kNoiseRange{0, 1000};
inline constexpr Range kThresholdRange{1e-6, 1e6};

std::vector<Setting> settings_of(Options& options);

/// Empty if the options are valid; otherwise the field, its value and the rule that it breaks.
std::string find_fault(const Options& options);

/// The speed limit in force. It is below the vehicle's where the horizon is too short to stop in.
double usable_speed(const Options& options);
/// The same where wind or an autopilot leaves only `braking` m/s², and takes `lag` s to reach it.
double usable_speed(const Options& options, double braking, double lag) noexcept;

/// The standard deviation of the noise on one axis, under this limit on the acceleration.
double noise_deviation(const Options& options, int axis, double acceleration) noexcept;

}  // namespace berth::control
