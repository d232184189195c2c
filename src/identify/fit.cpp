// Levenberg-Marquardt within bounds, with Huber's loss so that a gust or a bump counts for little.
#include "fit.h"

#include <cmath>
#include <numeric>

#include "berth/math/statistics.h"

namespace berth::identify {
namespace {

constexpr int kNumbers = kUnlikeAxes;

// A lead over a short lag would make each change of command a spike of acceleration.
constexpr Range kLagUnderLeadRange{0.2, kLagRange.high};
constexpr std::array<Range, kNumbers> kRanges{Range{0.01, 20}, kLagRange, kLagRange,   kLeadRange,
                                              {0, 20},         {-20, 20}, kDelayRange, {0.05, 1e4}};
constexpr double kSettled = 1e-4;  // an iteration that removes less of the cost is the last
constexpr int kMostRetreats = 6;

double& number_of(Response& response, int term, int axis) {
  constexpr std::array kMembers{&AxisResponse::gain, &AxisResponse::lag,  &AxisResponse::inner_lag,
                                &AxisResponse::lead, &AxisResponse::drag, &AxisResponse::offset};
  if (term == kDelay) return response.delay;
  if (term == kRateLimit) return response.rate_limit;
  return response.along[axis].*kMembers.at(term);
}

/// One number to fit, which the axes from `first` to `last` share.
struct Unknown {
  int term;
  int first;
  int last;
  Range range;
};

std::vector<Unknown> unknowns_of(Terms terms, int axes) {
  std::vector<Unknown> unknowns;
  for (int term = 0; term < kNumbers; ++term) {
    if (!terms[term]) continue;
    int last = terms[kUnlikeAxes] || term == kOffset ? 0 : 1;
    if (term >= kDelay) last = axes - 1;
    const Range range = term == kLag && terms[kLead] ? kLagUnderLeadRange : kRanges.at(term);
    unknowns.push_back({term, 0, last, range});
    while (++last < axes) unknowns.push_back({term, last, last, range});
  }
  return unknowns;
}

void move(const Unknown& unknown, double by, Response& response) {
  const Range& range = unknown.range;
  const double value =
      clamped(number_of(response, unknown.term, unknown.first) + by, range.low, range.high);
  for (int axis = unknown.first; axis <= unknown.last; ++axis)
    number_of(response, unknown.term, axis) = value;
}

/// The size past which an error counts in proportion, and not by its square.
double outlier_size(const Errors& errors) {
  std::vector<double> sizes;
  for (const std::vector<double>& of_axis : errors) {
    for (std::size_t i = 0; i < of_axis.size(); i += 7) sizes.push_back(std::abs(of_axis[i]));
  }
  return std::max(0.01, 2 * quantile(sizes, 0.9));
}

double cost_of(const Errors& errors, double outlier) {
  double cost = 0;
  for (const std::vector<double>& of_axis : errors) {
    for (const double error : of_axis) {
      const double within = std::min(std::abs(error), outlier);
      cost += within * (2 * std::abs(error) - within);
    }
  }
  return cost;
}

class Descent {
 public:
  Descent(Predictor& predictor, std::span<const int> starts, Terms terms, const Response& response)
      : predictor_(predictor),
        starts_(starts),
        terms_(terms),
        unknowns_(unknowns_of(terms, response.axes)),
        response_(response) {
    for (const Unknown& unknown : unknowns_) move(unknown, 0, response_);  // into its range
    predictor_.predict(response_, starts_, errors_);
  }

  [[nodiscard]] const Response& response() const { return response_; }

  /// Whether another iteration is worth making.
  bool iterate() {
    const double outlier = outlier_size(errors_);
    const double cost = cost_of(errors_, outlier);
    differentiate(outlier);
    build_normal_equations();
    for (int retreat = 0; retreat < kMostRetreats; ++retreat, damping_ *= 10) {
      const Response trial = damped_step();
      predictor_.predict(trial, starts_, trial_errors_);
      const double trial_cost = cost_of(trial_errors_, outlier);
      if (trial_cost < cost) {
        response_ = trial;
        std::swap(errors_, trial_errors_);
        damping_ /= 10;
        return trial_cost < (1 - kSettled) * cost;
      }
    }
    return false;
  }

 private:
  // No axis depends on another's numbers, so one prediction differentiates a term on them all.
  void differentiate(double outlier) {
    Errors weights = errors_;
    weighted_errors_ = errors_;
    for (int axis = 0; axis < response_.axes; ++axis) {
      for (std::size_t i = 0; i < errors_[axis].size(); ++i) {
        const double size = std::abs(errors_[axis][i]);
        weights[axis][i] = size > outlier ? std::sqrt(outlier / size) : 1;
        weighted_errors_[axis][i] *= weights[axis][i];
      }
    }
    for (int term = 0; term < kNumbers; ++term) {
      if (terms_[term]) differentiate(term, weights);
    }
  }

  void differentiate(int term, const Errors& weights) {
    const double nudge = 1e-4 * (0.1 + std::abs(number_of(response_, term, 0)));
    Response nudged = response_;
    for (int axis = 0; axis < response_.axes; ++axis)
      number_of(nudged, term, axis) = number_of(response_, term, axis) + nudge;
    Errors& slopes = slopes_.at(term);
    predictor_.predict(nudged, starts_, slopes);
    const double per_nudge = 1 / nudge;
    for (int axis = 0; axis < response_.axes; ++axis) {
      for (std::size_t i = 0; i < slopes[axis].size(); ++i)
        slopes[axis][i] = (slopes[axis][i] - errors_[axis][i]) * per_nudge * weights[axis][i];
    }
  }

  static double inner_product(const Errors& a, const Errors& b, int first, int last) {
    double sum = 0;
    for (int axis = first; axis <= last; ++axis)
      sum += std::transform_reduce(a[axis].begin(), a[axis].end(), b[axis].begin(), 0.0);
    return sum;
  }

  /// An unknown that is pressed against one of its bounds is left out.
  void build_normal_equations() {
    moving_.clear();
    downhill_.clear();
    for (const Unknown& unknown : unknowns_) {
      const double downhill =
          -inner_product(slopes_.at(unknown.term), weighted_errors_, unknown.first, unknown.last);
      const Range& range = unknown.range;
      if (number_of(response_, unknown.term, unknown.first) ==
          (downhill > 0 ? range.high : range.low))
        continue;
      moving_.push_back(unknown);
      downhill_.push_back(downhill);
    }
    const std::size_t size = moving_.size();
    curvature_.resize(size * size);
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        const Unknown& a = moving_[i];
        const Unknown& b = moving_[j];
        curvature_[i * size + j] = curvature_[j * size + i] =
            inner_product(slopes_.at(a.term), slopes_.at(b.term), std::max(a.first, b.first),
                          std::min(a.last, b.last));
      }
    }
  }

  [[nodiscard]] Response damped_step() const {
    Response trial = response_;
    if (moving_.empty()) return trial;
    std::vector<double> damped = curvature_;
    for (std::size_t i = 0; i < damped.size(); i += moving_.size() + 1)
      damped[i] += damping_ * damped[i] + 1e-12;
    const std::vector<double> step = solve(damped, downhill_);
    for (std::size_t i = 0; i < step.size(); ++i) move(moving_[i], step[i], trial);
    return trial;
  }

  Predictor& predictor_;
  std::span<const int> starts_;
  Terms terms_;
  std::vector<Unknown> unknowns_;
  Response response_;
  double damping_ = 1e-3;
  Errors errors_;
  Errors trial_errors_;
  Errors weighted_errors_;
  std::array<Errors, kNumbers> slopes_;  // weighted too
  std::vector<Unknown> moving_;
  std::vector<double> downhill_;
  std::vector<double> curvature_;
};

}  // namespace

Response fit(Predictor& predictor, std::span<const int> starts, Terms terms,
             const Response& response, int most_iterations) {
  Descent descent(predictor, starts, terms, response);
  for (int i = 0; i < most_iterations && descent.iterate();) ++i;
  return descent.response();
}

}  // namespace berth::identify
