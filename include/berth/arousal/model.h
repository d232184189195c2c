// A model of how aroused a person is by a drone nearby.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "berth/arousal/formula.h"
#include "berth/world/world.h"

namespace berth::arousal {

inline constexpr int kTerms = weight_count(3);
inline constexpr int kLevelTerms = weight_count(2);
inline constexpr Range kWeightRange{-1e6, 1e6};      // keeps the cubic finite in `float`
inline constexpr Range kEnvelopeRange{0.1, 10'000};  // m

/// max(0, 1 - d/range)² × Σ weight × term.
struct Model {
  std::array<double, kTerms> weights{};  // indexed by `find_term`
  double range = kInfinity;              // m

  [[nodiscard]] double felt_by(const Person& person, const VehicleState& drone) const noexcept;
};

/// The index of `const`, or of a product of up to three of `d ddot x y z vx vy vz` such as `d*vx`.
std::optional<int> find_term(std::string_view name);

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

  std::array<float, kLevelTerms> flat_weights_{};
  std::vector<HeightTerm> height_terms_;
};

}  // namespace berth::arousal
