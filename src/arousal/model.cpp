#include "berth/arousal/model.h"

#include <algorithm>
#include <cmath>

namespace berth::arousal {
namespace {

constexpr std::array<std::string_view, feature_count(3)> kFeatureNames{"d",  "ddot", "x", "y",
                                                                       "vx", "vy",   "z", "vz"};

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

}  // namespace

double Model::felt_by(const Person& person, const VehicleState& drone) const noexcept {
  const Vec3 head{person.position[0], person.position[1], person.head_height};
  const Vec3 walk{person.velocity[0], person.velocity[1], 0};
  return evaluate(weights.data(), 1 / range, person.forward(), drone.position - head,
                  drone.velocity - walk, 0.0);
}

std::optional<int> find_term(std::string_view name) {
  Vec<int, feature_count(3)> powers{};
  if (name == "const") return term_index(powers, kDegree);
  for (int factors = 0; factors < kDegree; ++factors) {
    const std::size_t star = name.find('*');
    const auto* feature =
        std::find(kFeatureNames.begin(), kFeatureNames.end(), without_spaces(name.substr(0, star)));
    if (feature == kFeatureNames.end()) break;
    ++powers[static_cast<int>(feature - kFeatureNames.begin())];
    if (star == std::string_view::npos) return term_index(powers, kDegree);
    name.remove_prefix(star + 1);
  }
  return std::nullopt;
}

Vec<int, feature_count(3)> powers_of(int term) {
  return term_exponents<feature_count(3)>(term, kDegree);
}

LevelModel::LevelModel(const Model& model) {
  for (int term = 0; term < kTerms; ++term) {
    const auto powers = powers_of(term);
    const double weight = model.weights[term];
    if (weight == 0 || powers[kVz] > 0) continue;
    const int index = term_index(take<int, feature_count(2)>(powers), kDegree);
    if (powers[kZ] == 0) {
      flat_weights_[index] = static_cast<float>(weight);
    } else {
      height_terms_.push_back({index, powers[kZ], weight});
    }
  }
}

void LevelModel::fold(double height, std::span<float, kLevelTerms> weights) const noexcept {
  const std::array height_powers{1.0, height, height * height, height * height * height};
  std::copy(flat_weights_.begin(), flat_weights_.end(), weights.begin());
  for (const HeightTerm& term : height_terms_) {
    weights[term.level_index] += static_cast<float>(term.weight * height_powers[term.power]);
  }
}

}  // namespace berth::arousal
