#include "berth/arousal/model.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace berth::arousal {
namespace {

VehicleState relative_to(const Person& person, const VehicleState& drone) {
  const Vec3 head{person.position[0], person.position[1], person.head_height};
  const Vec3 walk{person.velocity[0], person.velocity[1], 0};
  return {drone.position - head, drone.velocity - walk};
}

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

}  // namespace

double Model::felt_by(const Person& person, const VehicleState& drone) const noexcept {
  const auto [offset, velocity] = relative_to(person, drone);
  return evaluate(weights.data(), limits(), person.forward(), offset, velocity, 0.0);
}

double Model::felt_on_approach(double distance, double speed) const noexcept {
  constexpr int kSides = 8;
  double worst = -kInfinity;
  for (int side = 0; side < kSides; ++side) {
    const Person person{.head_height = 0, .heading = 2 * std::numbers::pi * side / kSides};
    worst = std::max(worst, felt_by(person, {{distance, 0, 0}, {-speed, 0, 0}}));
  }
  return worst;
}

bool Model::is_outside_data(const Person& person, const VehicleState& drone) const noexcept {
  const auto [offset, velocity] = relative_to(person, drone);
  return norm(counted_offset(limits(), offset)) < range &&
         (coverage.lacks_height(offset[2]) || coverage.lacks_speed(norm(velocity)) ||
          coverage.lacks_nearness(norm(offset)));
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

std::string name_of_term(int term) {
  const auto powers = powers_of(term);
  std::string name;
  for (int feature = 0; feature < feature_count(3); ++feature) {
    for (int factor = 0; factor < powers[feature]; ++factor)
      name.append(name.empty() ? "" : "*").append(kFeatureNames[feature]);
  }
  return name.empty() ? "const" : name;
}

Vec<int, feature_count(3)> powers_of(int term) {
  return term_exponents<feature_count(3)>(term, kDegree);
}

LevelModel::LevelModel(const Model& model) : covered_heights_(model.coverage.height) {
  for (int term = 0; term < kTerms; ++term) {
    const double weight = model.weights[term];
    if (weight == 0) continue;
    const auto powers = powers_of(term);
    if (powers[kVz] > 0) continue;
    const int index = term_index(take<int, feature_count(2)>(powers), kDegree);
    if (powers[kZ] == 0) {
      flat_weights_[index] = static_cast<float>(weight);
    } else {
      height_terms_.push_back({index, powers[kZ], weight});
    }
  }
}

void LevelModel::fold(double height, std::span<float, kLevelTerms> weights) const noexcept {
  height = clamped(height, covered_heights_.low, covered_heights_.high);
  const std::array height_powers{1.0, height, height * height, height * height * height};
  std::copy(flat_weights_.begin(), flat_weights_.end(), weights.begin());
  for (const HeightTerm& term : height_terms_) {
    weights[term.level_index] += static_cast<float>(term.weight * height_powers[term.power]);
  }
}

}  // namespace berth::arousal
