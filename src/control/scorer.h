// What the controller asks of a back end.
#pragma once

#include <array>
#include <span>
#include <string>

#include "berth/control/kernel/weighting.h"
#include "deadline.h"

namespace berth::control {

/// The samples, reduced.
struct Tally {
  bool failed = false;
  int samples_scored = 0;

  // With a self-set temperature.
  std::array<Runner, kHeats> winners{};

  // With a fixed temperature.
  WeightTotals totals{};
  std::span<float> weighted_noise{};  // [step][input]; the back end's, until its next `start`

  /// Adds the sums over a part of the samples, `scale` being the weight of that part's best.
  template <class NoiseAt>
  void add(float scale, const WeightTotals& part, const NoiseAt& noise_at) noexcept {
    totals.weight += scale * part.weight;
    totals.squared_weight += squared(scale) * part.squared_weight;
    for (std::size_t i = 0; i < weighted_noise.size(); ++i) weighted_noise[i] += scale * noise_at(i);
  }
};

class Scorer {
 public:
  Scorer() = default;
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;
  virtual ~Scorer() = default;

  [[nodiscard]] virtual bool has_room_for(const Problem& /*problem*/) const noexcept { return true; }
  /// The caller may do other work before `finish`, but must leave `problem` as it is.
  virtual void start(const Problem& problem) noexcept = 0;
  virtual Tally finish(Deadline& deadline) noexcept = 0;

  [[nodiscard]] virtual std::string name() const = 0;
  /// Why a tally failed.
  [[nodiscard]] virtual std::string error() const { return {}; }
};

}  // namespace berth::control
