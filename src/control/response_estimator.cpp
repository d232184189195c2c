#include "response_estimator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "berth/dynamics/linear_model.h"

namespace berth::control {
namespace {

constexpr double kSampleTime = 0.075;  // s, at least
constexpr double kSmoothing = 0.15;    // s; differences of noisy velocities need it
constexpr std::size_t kLeastSamples = 4;

constexpr std::array kLags{0.0, 0.08, 0.16, 0.25, 0.36, 0.5, 0.7};
constexpr std::array kJerks{kInfinity, 20.0, 10.0, 5.0, 2.5};
constexpr std::array kSaturations{kInfinity, 0.75, 0.56, 0.42, 0.32, 0.24, 0.18, 0.13, 0.09};
constexpr int kCandidates = kLags.size() * kJerks.size() * kSaturations.size();
constexpr Range kGainRange{0.4, 4};
constexpr std::size_t kWork = 2000;  // samples replayed in one update, at most

// Gusts wander, and so would seem to follow any slow command. Only quicker changes are fitted.
constexpr double kWindTime = 0.4;  // s
// A new response must be this much likelier than the present one, as samples × log(the ratio of
// their residuals), and leave no more than this share of what was measured.
constexpr double kEvidence = 26;
constexpr double kIndependence = 0.1;  // s that count as a sample
constexpr double kBetter = 0.4;        // the ratio, at most
constexpr double kQuickBetter =
    0.8;  // the same from one sample to the next, which gusts cannot fake
constexpr double kUnexplained = 0.2;
// The first must also gain this share of all that the model has explained: some window of gusts
// will always fit by chance.
constexpr double kRecordShare = 0.08;
constexpr double kMemory = 30;           // s
constexpr double kTellingChange = 0.15;  // (m/s²)² s
constexpr double kGainTime = 1;          // s
constexpr double kNegligible = 0.04;     // m/s², as an RMS error
// On the residual, for each part that changes: what these seconds do not test stays as it is.
constexpr double kChangePenalty = 0.08;
constexpr double kGainPenalty = 4;  // a high gain behind a low limit fits a short window too well
constexpr double kLooserPenalty = 4;

/// A vehicle that is flying can hold its place in the wind, with something to spare.
bool is_believable(const Response& response, const Vec2& wind) {
  constexpr double kOverWind = 1.6;
  const double thrust = response.gain * std::min(response.saturation, kRiseTime * response.jerk);
  return thrust > std::max(0.9 * kAssumedAcceleration, kOverWind * norm(wind));
}

/// Of y on x, with an offset.
struct Regression {
  Vec2 x{};
  Vec2 y{};
  double xx = 0;
  double xy = 0;
  double weight = 0;

  void add(const Vec2& new_x, const Vec2& new_y, double new_weight) {
    *this = {x + new_weight * new_x, y + new_weight * new_y, xx + new_weight * dot(new_x, new_x),
             xy + new_weight * dot(new_x, new_y), weight + new_weight};
  }

  /// None unless x has varied enough to tell.
  [[nodiscard]] std::optional<double> slope() const {
    const double spread = xx - dot(x, x) / weight;
    if (spread < kTellingChange) return std::nullopt;
    return (xy - dot(x, y) / weight) / spread;
  }
};

struct BandPass {
  Vec2 smooth{};
  Vec2 slow{};

  /// `shares` are what each of the two averages takes of a new value.
  Vec2 next(const Vec3& value, const Vec2& shares) {
    smooth = smooth + shares[0] * (horizontal(value) - smooth);
    slow = slow + shares[1] * (smooth - slow);
    return smooth - slow;
  }
};

}  // namespace

Vec3 ResponseState::advance(const Response& response, const Vec3& asked, double seconds) noexcept {
  const double most = response.saturation;
  const Vec3 wanted =
      most < kInfinity ? dynamics::Limit<double>{most, most, most, false}(asked) : asked;
  Vec3 input = wanted;
  if (response.jerk < kInfinity) {
    const Vec3 before = limited;
    limited = dynamics::rate_limited(before, wanted, response.jerk * seconds);
    input = limited - (norm(limited - before) / (2 * response.jerk * seconds)) * (limited - before);
  } else {
    limited = wanted;
  }
  const Vec3 stored = first_stage + second_stage;
  if (response.lag == 0) return first_stage = second_stage = input;
  const double stages = 2 * seconds / response.lag;
  const double kept = std::exp(-stages);
  second_stage = input + kept * (second_stage - input + stages * (first_stage - input));
  first_stage = input + kept * (first_stage - input);
  return input - (1 / stages) * (first_stage + second_stage - stored);
}

Vec3 ResponseEstimator::advance(const Vec3& promised, double seconds) noexcept {
  if (gathered_.seconds == 0) gathered_.before = state_;
  return response_.gain * state_.advance(response_, promised, seconds);
}

std::optional<ResponseEstimator::Revision> ResponseEstimator::learn(const Vec3& promised,
                                                                    const Vec3& measured,
                                                                    bool is_gusty,
                                                                    double seconds) noexcept {
  Sample& sums = gathered_;
  sums = {sums.seconds + seconds, sums.promised + seconds * promised,
          sums.measured + seconds * measured, sums.before};
  if (sums.seconds < kSampleTime) return std::nullopt;
  window_[samples_++ % kWindow] = {sums.seconds, (1 / sums.seconds) * sums.promised,
                                   (1 / sums.seconds) * sums.measured, sums.before};
  sums = {};
  return samples_ >= kLeastSamples ? search(is_gusty) : std::nullopt;
}

VehicleState ResponseEstimator::lead(const VehicleState& state, const Vec3& wind) const noexcept {
  const double stage = response_.lag / 2;
  const Vec3 first = response_.gain * state_.first_stage + wind;
  const Vec3 second = response_.gain * state_.second_stage + wind;
  return {state.position + response_.lag * state.velocity + squared(stage) * second,
          state.velocity + stage * (first + second)};
}

// Least squares in the horizontal.
ResponseEstimator::Fit ResponseEstimator::fit(const Response& response,
                                              bool finds_gain) const noexcept {
  const std::size_t first = samples_ - std::min<std::size_t>(samples_, kWindow);
  Fit result{.response = response, .after = window_[first % kWindow].before};
  BandPass foreseen;
  BandPass measured;
  Regression steady;
  double xx = 0;
  double xy = 0;
  Vec<Vec2, 2> last{};  // foreseen and measured
  Vec3 quick{};         // the sums xx, xy and yy of their changes
  for (std::size_t i = first; i < samples_; ++i) {
    const Sample& sample = window_[i % kWindow];
    const double dt = sample.seconds;
    const Vec2 shares{dt / (dt + std::min(result.seconds, kSmoothing)),
                      dt / (dt + std::min(result.seconds, kWindTime))};
    const Vec3 expected = result.after.advance(response, sample.promised, dt);
    const Vec2 dx = horizontal(expected) - std::exchange(last[0], horizontal(expected));
    const Vec2 dy =
        horizontal(sample.measured) - std::exchange(last[1], horizontal(sample.measured));
    steady.add(horizontal(expected), horizontal(sample.measured), dt);
    if (i > first) quick = quick + Vec3{dot(dx, dx), dot(dx, dy), dot(dy, dy)};
    const Vec2 x = foreseen.next(expected, shares);
    const Vec2 y = measured.next(sample.measured, shares);
    xx += dt * dot(x, x);
    xy += dt * dot(x, y);
    result.variation += dt * dot(y, y);
    result.seconds += dt;
  }
  double& gain = result.response.gain;
  if (finds_gain) gain = std::clamp(xy / (xx + 1e-12), kGainRange.low, kGainRange.high);
  result.residual = result.variation - 2 * gain * xy + squared(gain) * xx;
  result.quick_residual = dot(quick, Vec3{squared(gain), -2 * gain, 1});
  result.steady_gain = steady.slope();
  result.wind = measured.slow - gain * foreseen.slow;
  return result;
}

Response ResponseEstimator::candidate(int index) const noexcept {
  const std::size_t shape = index / kLags.size();
  return {max_acceleration_ * kSaturations[shape / kJerks.size()], kJerks[shape % kJerks.size()],
          kLags[index % kLags.size()], response_.gain};
}

std::optional<ResponseEstimator::Revision> ResponseEstimator::search(bool is_gusty) noexcept {
  const Fit present = fit(response_, false);
  const std::size_t count = std::min<std::size_t>(samples_, kWindow);
  const double negligible = squared(kNegligible) * present.seconds;
  const double independent =
      std::min(present.seconds / kIndependence, 2.0 * static_cast<double>(count));
  double least = std::min(std::min(std::exp(-kEvidence / independent), kBetter) * present.residual,
                          kUnexplained * present.variation);
  const double elapsed = present.seconds / static_cast<double>(count);
  // An autopilot overshoots, so the gain that fits quick changes is more than a stop would get.
  const double lasting = std::max(present.steady_gain.value_or(response_.gain), 1.0);
  if (lasting < response_.gain)
    response_.gain = std::lerp(response_.gain, lasting, std::min(elapsed / kGainTime, 1.0));
  record_ +=
      elapsed * ((present.variation - present.residual) / present.seconds - record_ / kMemory);
  if (!has_revised_) least = std::min(least, present.residual - kRecordShare * record_);
  if (present.residual < negligible || least < 0.01 * negligible) return std::nullopt;

  std::optional<Fit> best;
  for (std::size_t tries = std::min<std::size_t>(kWork / count, kCandidates); tries > 0; --tries) {
    constexpr int kStride = 121;  // prime to their number, so that each update tries all kinds
    const Response next = candidate(next_candidate_ = (next_candidate_ + kStride) % kCandidates);
    const Fit tried = fit(next, true);
    const int changes = static_cast<int>(next.saturation != response_.saturation) +
                        static_cast<int>(next.jerk != response_.jerk) +
                        static_cast<int>(next.lag != response_.lag);
    // While the vehicle keeps to a limit, little can show that the limit has gone.
    const bool is_looser = next.saturation > response_.saturation || next.jerk > response_.jerk ||
                           next.lag < response_.lag;
    const double score =
        (is_looser ? kLooserPenalty : 1) *
        (tried.residual * (1 + kChangePenalty * changes +
                           kGainPenalty * std::abs(std::log(tried.response.gain))) +
         1e-3 * changes * negligible);
    const bool is_plausible =
        is_believable(tried.response, tried.wind) &&
        (!is_gusty || tried.quick_residual < kQuickBetter * present.quick_residual);
    if (score >= least || !is_plausible) continue;
    least = score;
    best = tried;
  }
  if (!best) return std::nullopt;
  response_ = best->response;
  has_revised_ = true;
  state_ = best->after;
  return Revision{best->wind, std::max(best->residual, 0.0) / present.residual};
}

}  // namespace berth::control
