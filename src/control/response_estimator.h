#pragma once

#include <array>
#include <optional>

#include "situation.h"

namespace berth::control {

/// A `Response` at work, without its gain. The lag is two equal first-order stages.
struct ResponseState {
  Vec3 limited{};
  Vec3 first_stage{};
  Vec3 second_stage{};

  /// Holds `asked` for a time, and gives the mean acceleration over it.
  Vec3 advance(const Response& response, const Vec3& asked, double seconds) noexcept;
};

/// Learns how the vehicle differs from its model: the response that best explains the last few
/// seconds. It keeps the one that it has until another is clearly better.
class ResponseEstimator {
 public:
  /// What a new response means for the other estimates.
  struct Revision {
    Vec2 wind;
    double unexplained;  // the share of the squared error that is left
  };

  explicit ResponseEstimator(double max_acceleration) : max_acceleration_(max_acceleration) {}

  /// Gives the mean acceleration that the vehicle should have delivered over the last `seconds`,
  /// in which its model promised `promised`.
  Vec3 advance(const Vec3& promised, double seconds) noexcept;
  /// `measured` is the mean acceleration over the same time, the wind's included. It `is_gusty`
  /// unless noise outweighs what lasts.
  std::optional<Revision> learn(const Vec3& promised, const Vec3& measured, bool is_gusty,
                                double seconds) noexcept;

  [[nodiscard]] const Response& response() const noexcept { return response_; }
  /// The state of a vehicle without the lag, which this one follows and never overshoots.
  [[nodiscard]] VehicleState lead(const VehicleState& state, const Vec3& wind) const noexcept;

 private:
  static constexpr int kWindow = 40;  // samples

  struct Sample {
    double seconds = 0;
    Vec3 promised{};
    Vec3 measured{};
    ResponseState before{};
  };

  struct Fit {
    Response response;
    double seconds = 0;
    double residual = 0;   // (m/s²)² s
    double variation = 0;  // the same, of what was measured
    double quick_residual = 0;
    std::optional<double> steady_gain{};
    Vec2 wind{};
    ResponseState after;
  };

  [[nodiscard]] Fit fit(const Response& response, bool finds_gain) const noexcept;
  [[nodiscard]] Response candidate(int index) const noexcept;
  std::optional<Revision> search(bool is_gusty) noexcept;

  double max_acceleration_;
  Response response_;
  ResponseState state_;
  Sample gathered_;                       // sums, until it is long enough
  std::array<Sample, kWindow> window_{};  // a ring
  std::size_t samples_ = 0;
  double record_ = 0;  // (m/s²)² s that the model has explained
  bool has_revised_ = false;
  int next_candidate_ = 0;
};

}  // namespace berth::control
