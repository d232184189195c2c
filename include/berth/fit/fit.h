// Fits an arousal model to a study, and says whether to trust it.
#pragma once

#include <optional>
#include <string_view>

#include "berth/arousal/model.h"
#include "berth/fit/study.h"

namespace berth::fit {

enum class Method {
  attention,      // the hidden Markov model, made safe to fly with
  mean,           // the same recipe, but fitted to the mean response, attentive or not
  printed,        // the dissertation's model with its algebra corrected; for comparison only
  least_squares,  // a bare cubic; for comparison only
};
inline constexpr std::array<std::string_view, 4> kMethodNames{"attention", "mean", "printed",
                                                              "least-squares"};
constexpr std::string_view name_of(Method method) {
  return kMethodNames[static_cast<std::size_t>(method)];
}

inline constexpr double kLongestSearchedLag = 4;  // s
inline constexpr double kUsualRange = 20;         // m
inline constexpr double kNear = 6;                // m; what counts as a near pass

struct Options {
  Method method = Method::attention;
  std::optional<double> range;  // m; chosen from the data unless given
  std::optional<double> lag;    // s; the same. The methods for comparison take 0
  int components = 2;           // Gaussians in the distracted state
  int most_iterations = 200;
};

/// The first option that breaks a rule, with its value and the rule; empty if there is none.
std::string find_fault(const Options& options);

/// Ridge weights a sample, on the terms of the standardised features. Infinity leaves a group out.
struct Ridge {
  double radial = 1e-5;            // terms in d and ddot alone
  double vertical = kInfinity;     // terms with z or vz
  double directional = kInfinity;  // terms with x, y, vx or vy
  /// A looser one for those that have x or y once and no more of the four, and so tell sides apart.
  double sided = kInfinity;
};

struct SubjectSummary {
  std::string name;
  std::size_t samples = 0;  // with the robot in range
  double gain = 0;          // their response over the group's mean; 0 for a non-responder
  /// The share of their variance that a model fitted without them explains, given their gain.
  /// Negative if that model points the wrong way.
  double held_out_gain = 0;
  double attentive_share = NAN;
};

struct LagScore {
  double lag;          // s
  double explained;    // share of the variance, by least squares
  bool fears_retreat;  // that fit finds a robot that leaves clearly worse than one that comes
};

/// One subject over time, in bins. NaN where there is nothing to show.
struct Trace {
  std::vector<double> time;
  std::vector<double> measured;  // over the subject's gain
  std::vector<double> predicted;
  std::vector<double> attention;
};

/// Cells over two axes, by rows of the second. NaN where there is nothing to show.
struct Map {
  Range across{};
  Range up{};
  int columns = 0;
  std::vector<double> seconds;  // of data
  std::vector<double> measured;
  std::vector<double> predicted;
};

struct Summary {
  arousal::Model model;
  /// Why the data cannot support a model. If there is a reason, `model` must not be flown.
  std::string refusal;
  std::vector<std::string> notes;

  Method method = Method::attention;  // as used, which may be `mean` in place of `attention`
  double lag = 0;                     // s
  Ridge ridge;
  std::size_t samples = 0;
  std::vector<double> likelihoods;  // penalised, a sample, at each iteration of EM
  double held_out_gain = 0;         // the mean over subjects
  std::array<Range, arousal::feature_count(3)> features{};  // least and greatest in the samples

  std::vector<SubjectSummary> subjects;
  std::vector<LagScore> lag_scores;
  std::vector<Trace> traces;  // of the first 100 subjects
  Map by_approach;            // distance across, approach speed up
  Map from_above;             // x across, y up
};

/// Throws `std::invalid_argument` for options with a fault, or rows that are out of order.
[[nodiscard]] Summary fit(const Study& study, const Options& options = {});

}  // namespace berth::fit
