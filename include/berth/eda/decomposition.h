// Continuous decomposition analysis, after Benedek and Kaernbach (2010).
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "berth/eda/recording.h"
#include "berth/eda/response.h"

namespace berth::eda {

/// A stretch of good contact that is shorter than this, in seconds, shows no tonic level.
inline constexpr double kShortestStretch = 5;

/// The conductance of skin, in µS. A dry wrist reads 0.05.
inline constexpr Range kSkinRange{0.03, 100};

struct Options {
  std::optional<Tau> tau;  ///< optimised unless given
  /// The standard method flattens peaks, by favouring a quick τ, and takes slow responses for tonic
  /// level, so that a person seems calmer than they are. This measures τ from how the skin
  /// recovers, unless it is given, and keeps the tonic level stiff.
  bool cautious = false;
};

enum class TauSource {
  given,
  optimised,
  measured,
  assumed,  ///< the default, since the recording does not show τ
};

[[nodiscard]] constexpr const char* name_of(TauSource source) {
  return std::array{"given", "optimised", "measured", "assumed"}[static_cast<std::size_t>(source)];
}

/// A time, in seconds, for which the recording says nothing about the person.
struct Interruption {
  enum class Cause { gap, lost_contact, too_short };
  Cause cause;
  double start;
  double end;
};

/// The series have one length. Their samples are 1 / `rate` apart, except that a gap has none.
struct Decomposition {
  double rate = 0;                  ///< Hz
  std::vector<double> times;        ///< s, on the recording's clock
  std::vector<double> conductance;  ///< µS, = tonic + phasic
  std::vector<double> tonic;        ///< µS
  std::vector<double> phasic;       ///< µS
  std::vector<double> activation;   ///< µS: the phasic driver, which can be negative
  /// False within an interruption. There, phasic and activation are 0 and mean nothing.
  std::vector<bool> usable;

  std::vector<Interruption> interruptions;  ///< in order of start
  double usable_s = 0;                      ///< 0 if nothing could be decomposed
  bool resampled = false;                   ///< the time stamps were uneven
  std::size_t glitches = 0;  ///< spikes that were passed over; `conductance` still has them

  Tau tau;
  TauSource tau_source = TauSource::assumed;
  bool tau_at_limit = false;  ///< the search ended at an end of its range: the data do not fix τ
  double criterion = 0;       ///< indistinctness + 5 × negativity; lower is better
  double indistinctness = 0;
  double negativity = 0;
};

/// Throws `std::invalid_argument`, giving field, value and rule, for a recording that breaks its
/// rules or has fewer than two different times, or for a τ out of range.
[[nodiscard]] Decomposition decompose(Recording recording, const Options& options = {});

}  // namespace berth::eda
