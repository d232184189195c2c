#include "berth/eda/decomposition.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "analysis.h"
#include "contact.h"
#include "grid.h"
#include "recovery.h"
#include "tau_search.h"

namespace berth::eda {
namespace {

// Of the tonic driver, in seconds. It takes up any response that lasts about as long.
constexpr double kKnotSpacing = 10;
constexpr double kCautiousKnotSpacing = 60;

[[noreturn]] void reject(const std::string& field, double value, const std::string& rule) {
  throw std::invalid_argument(field + " = " + text_of(value) + ": " + rule);
}

void check(const Recording& recording) {
  const auto& [times, conductance] = recording;
  if (conductance.size() != times.size()) {
    reject("conductance.size()", static_cast<double>(conductance.size()),
           "must equal times.size(), " + std::to_string(times.size()));
  }
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (!std::isfinite(times[i]) || (i > 0 && times[i] < times[i - 1])) {
      reject("times[" + std::to_string(i) + "]", times[i], "must be finite and never decrease");
    }
    if (!std::isfinite(conductance[i])) {
      reject("conductance[" + std::to_string(i) + "]", conductance[i], "must be finite");
    }
  }
  if (times.empty() || times.front() == times.back()) {
    reject("duration", 0, "must be more than 0");
  }
}

void check(const Tau& tau) {
  if (!kRiseRange.holds(tau.rise)) reject("tau.rise", tau.rise, kRiseRange.rule());
  if (!kDecayRange.holds(tau.decay)) reject("tau.decay", tau.decay, kDecayRange.rule());
}

/// The stretches that can be decomposed. Lists the rest in `result`.
std::vector<Stretch> sort_out(std::span<const double> conductance, std::span<const Stretch> runs,
                              Decomposition& result) {
  using Cause = Interruption::Cause;
  const double period = 1 / result.rate;
  std::vector<Stretch> good;
  const auto interrupt = [&](Cause cause, const Stretch& stretch) {
    result.interruptions.push_back(
        {cause, result.times[stretch.begin], result.times[stretch.end - 1] + period});
  };
  const auto offer = [&](const Stretch& stretch) {
    if (stretch.size() > 1 && static_cast<double>(stretch.size()) * period >= kShortestStretch) {
      good.push_back(stretch);
    } else if (stretch.size() > 0) {
      interrupt(Cause::too_short, stretch);
    }
  };
  for (const Stretch& run : runs) {
    if (run.begin > 0) {
      result.interruptions.push_back(
          {Cause::gap, result.times[run.begin - 1] + period, result.times[run.begin]});
    }
    std::size_t begin = run.begin;
    for (const Stretch& lost : find_lost_contact(run.of(conductance), result.rate)) {
      offer({begin, run.begin + lost.begin});
      begin = run.begin + lost.end;
      interrupt(Cause::lost_contact, {run.begin + lost.begin, begin});
    }
    offer({begin, run.end});
  }
  return good;
}

/// Sets `result.tau`. The search may see only some of the samples, so its choice must still beat
/// the default at the full rate.
Analysis::Parts optimised_parts(const Analysis& analysis, Decomposition& result) {
  const Tau found = search_tau([&](const Tau& tau) { return analysis.rough_criterion(tau); });
  result.tau_source = TauSource::optimised;
  const double to_beat = analysis.at_full_rate(Tau{}).criterion.value();
  Analysis::Parts parts = analysis.at_full_rate(found);
  if (parts.criterion.value() >= to_beat) return analysis.at_full_rate(Tau{});
  result.tau = found;
  result.tau_at_limit = at_search_limit(found);
  return parts;
}

void fill_in(std::span<const Stretch> stretches, const Analysis::Parts& parts,
             Decomposition& result) {
  const Response response(result.tau, result.rate);
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    const auto [begin, end] = stretches[i];
    const double first = parts.tonic_drivers[i].front();
    Response::State state{first, first};
    for (std::size_t row = begin; row < end; ++row) {
      result.tonic[row] = response.step(state, parts.tonic_drivers[i][row - begin]);
      result.phasic[row] = result.conductance[row] - result.tonic[row];
      result.activation[row] = parts.activations[i][row - begin];
    }
    std::fill_n(result.usable.begin() + static_cast<std::ptrdiff_t>(begin), end - begin, true);
    result.usable_s += static_cast<double>(end - begin) / result.rate;
  }
  result.criterion = parts.criterion.value();
  result.indistinctness = parts.criterion.indistinctness;
  result.negativity = parts.criterion.negativity;
}

}  // namespace

Decomposition decompose(Recording recording, const Options& options) {
  check(recording);
  Decomposition result;
  result.tau = options.tau.value_or(Tau{});
  check(result.tau);
  if (options.tau) result.tau_source = TauSource::given;

  Grid grid = on_even_grid(std::move(recording));
  result.rate = grid.rate;
  result.resampled = grid.resampled;
  result.times = std::move(grid.recording.times);
  result.conductance = std::move(grid.recording.conductance);
  result.tonic = result.conductance;
  result.phasic.resize(result.times.size());
  result.activation.resize(result.times.size());
  result.usable.resize(result.times.size());

  std::vector<double> mended = result.conductance;
  for (const Stretch& run : grid.runs) result.glitches += mend_glitches(run.of(mended), grid.rate);
  const std::vector<Stretch> good = sort_out(mended, grid.runs, result);
  if (good.empty()) return result;
  const bool measures = !options.tau && options.cautious;
  if (const std::optional<Tau> tau =
          measures ? measure_tau(mended, good, grid.rate) : std::nullopt) {
    result.tau = *tau;
    result.tau_source = TauSource::measured;
  }
  const Analysis analysis(mended, good, result.rate,
                          options.cautious ? kCautiousKnotSpacing : kKnotSpacing);
  fill_in(good,
          options.tau || measures ? analysis.at_full_rate(result.tau)
                                  : optimised_parts(analysis, result),
          result);
  return result;
}

}  // namespace berth::eda
