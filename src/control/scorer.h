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
  std::span<const float> weighted_noise{};  // [step][input]; valid until the next `start`
};

class Scorer {
 public:
  Scorer() = default;
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;
  virtual ~Scorer() = default;

  [[nodiscard]] virtual bool has_room_for(const Problem& /*problem*/) const noexcept {
    return true;
  }
  /// The caller may do other work before `finish`, but must leave `problem` as it is.
  virtual void start(const Problem& problem) noexcept = 0;
  virtual Tally finish(Deadline& deadline) noexcept = 0;

  [[nodiscard]] virtual std::string name() const = 0;
  /// Why a tally failed.
  [[nodiscard]] virtual std::string error() const { return {}; }
};

}  // namespace berth::control
