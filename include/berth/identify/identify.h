// Fits a dynamics model to flight logs; docs/identify.md gives the method.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "berth/identify/log.h"
#include "berth/identify/response.h"

namespace berth::identify {

/// A tilt is a roll and a pitch. It is modelled as the acceleration that it would give.
enum class Input { acceleration, velocity, tilt };

enum class Frame { enu, ned };

inline constexpr Range kStepRange{1e-3, 0.5};  // s
inline constexpr double kMostSteps = 5e6;

struct Options {
  Input input = Input::acceleration;
  Frame frame = Frame::enu;    // the logs'; everything in a `Summary` has z up
  std::optional<double> step;  // s; by default, the interval at which velocity was logged
};

enum class Outcome {
  identified,
  double_integrator,  // nothing predicted better
  too_little_excitation,
  inconsistent_log,  // position, velocity and commands do not share their units or frame
};

[[nodiscard]] std::string_view name_of(Outcome outcome);

struct Candidate {
  std::string terms;
  double error = 0;  // m/s, RMS per axis at the horizon, on held-out data
  bool chosen = false;
};

/// How well a model predicts the held-out data. Errors are RMS per axis.
struct Score {
  double velocity = 0;               // m/s at the horizon
  double position = 0;               // m at the horizon
  Vec3 velocity_by_axis{};           // m/s at the horizon
  std::vector<double> by_lead_time;  // m/s, at equal intervals from 0 to the horizon
};

/// A moment of held-out flight, and its velocity as predicted one horizon earlier.
struct Prediction {
  int stretch = 0;  // counts the unbroken runs of held-out flight
  double time = 0;  // s since the log began; further logs follow on
  Vec3 command{};
  Vec3 measured{};
  Vec3 by_model{};
  Vec3 by_double_integrator{};
};

/// Seconds.
struct Durations {
  double logged = 0;
  double unknown = 0;  // gaps, NaN and impossible values
  double at_rest = 0;  // on the ground or in a still hover
  double fitted = 0;
  double held_out = 0;
};

struct Summary {
  Outcome outcome = Outcome::too_little_excitation;
  std::string verdict;
  std::vector<std::string> notes;
  /// These two are the double integrator unless the outcome is `identified`.
  Response response;
  dynamics::LinearModel model;

  Durations durations;
  double horizon = 0;  // s
  /// The rest are empty if the log was not fit to be searched.
  std::vector<Candidate> candidates;
  std::optional<Score> score;  // of the chosen terms, before their last fit, which is to all data
  std::optional<Score> double_integrator_score;
  std::vector<Prediction> predictions;

  [[nodiscard]] bool succeeded() const {
    return outcome == Outcome::identified || outcome == Outcome::double_integrator;
  }
};

/// The first thing that cannot be used, with its rule; empty if there is none.
[[nodiscard]] std::string find_fault(std::span<const Log> logs, const Options& options);

/// `logs` are flights of one vehicle. Throws `std::invalid_argument` if `find_fault` finds one.
[[nodiscard]] Summary identify(std::span<const Log> logs, const Options& options = {});

}  // namespace berth::identify
