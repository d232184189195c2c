// A model of how aroused a person is by a drone nearby.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "berth/arousal/attention.h"
#include "berth/arousal/coverage.h"
#include "berth/arousal/formula.h"
#include "berth/world/world.h"

namespace berth::arousal {

inline constexpr int kTerms = weight_count(3);
inline constexpr int kLevelTerms = weight_count(2);
inline constexpr std::array<std::string_view, feature_count(3)> kFeatureNames{
    "d", "ddot", "x", "y", "vx", "vy", "z", "vz"};
inline constexpr Range kWeightRange{-1e6, 1e6};      // keeps the cubic finite in `float`
inline constexpr Range kEnvelopeRange{0.1, 10'000};  // m

/// max(0, 1 - d/range)² × Σ weight × term, within its coverage; `evaluate` has the rest.
struct Model {
  std::array<double, kTerms> weights{};  // indexed by `find_term`
  double range = kInfinity;              // m
  Coverage coverage;
  std::optional<Attention> attention;  // for an `AttentionFilter`
  bool synthetic = false;              // no person was measured

  [[nodiscard]] double felt_by(const Person& person, const VehicleState& drone) const noexcept;
  /// From the worst of eight sides, for a drone that flies level at the head. It gives a scale for
  /// thresholds.
  [[nodiscard]] double felt_on_approach(double distance, double speed) const noexcept;
  /// Whether the drone is within range of them, and higher, lower, faster or nearer than the data.
  [[nodiscard]] bool is_outside_data(const Person& person,
                                     const VehicleState& drone) const noexcept;

  template <class Number = double>
  [[nodiscard]] Limits<Number> limits() const noexcept {
    const auto ends = [](double low, double high) { return take<Number, 2>(Vec2{low, high}); };
    const auto& [distance, height, climb, speed] = coverage;
    return {static_cast<Number>(1 / range),
            static_cast<Number>(distance.low),
            static_cast<Number>(distance.high < range ? 1 / distance.high : 0),
            static_cast<Number>(1 / squared(speed)),
            ends(height.low, height.high),
            ends(std::min(height.low, 0.0), std::max(height.high, 0.0)),
            ends(climb.low, climb.high)};
  }
};

/// The index of `const`, or of a product of up to three of `d ddot x y z vx vy vz` such as `d*vx`.
std::optional<int> find_term(std::string_view name);

/// The inverse of `find_term`.
std::string name_of_term(int term);

/// The power of each `Feature` in a term.
Vec<int, feature_count(3)> powers_of(int term);

/// Fitted to a synthetic study: no person was measured.
const Model& built_in_model();

/// A model's weights for level flight, where z is a constant and vz is 0: half the terms.
class LevelModel {
 public:
  explicit LevelModel(const Model& model);

  [[nodiscard]] bool depends_on_height() const noexcept { return !height_terms_.empty(); }
  /// `height` is the drone's, above the head.
  void fold(double height, std::span<float, kLevelTerms> weights) const noexcept;

 private:
  struct HeightTerm {
    int level_index;
    int power;
    double weight;
  };

  Range covered_heights_;
  std::array<float, kLevelTerms> flat_weights_{};
  std::vector<HeightTerm> height_terms_;
};

}  // namespace berth::arousal
