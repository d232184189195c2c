#pragma once

#include <span>
#include <vector>

#include "berth/arousal/zone.h"
#include "berth/control/status.h"
#include "problem_buffer.h"
#include "reach.h"

namespace berth::control {

/// Adds the people who can matter to a problem.
class CrowdWriter {
 public:
  explicit CrowdWriter(const Options& options);

  static std::size_t most_bytes(const Options& options);
  void write(std::span<const Person> people, const Situation& situation, const Reach& reach,
             ProblemBuffer& buffer, Status& status) noexcept;

 private:
  /// A person relative to the start of the plan, and how near they must be to cost anything.
  struct Sighting {
    Vec2 position;
    Vec2 velocity;
    double speed;
    double threshold;
    arousal::Zone zone;
    double near;
  };

  Sighting sight(const Person& person, const Situation& situation, const Reach& reach,
                 Status& status) noexcept;
  /// `top` is that of their safety distance, relative to the vehicle.
  [[nodiscard]] float overflight_radius(const Sighting& seen, double top, double keep_out,
                                        const Concession& concession,
                                        const Situation& situation) const noexcept;
  int weights_for(double head, ProblemBuffer& buffer) noexcept;

  struct WrittenWeights {
    double head;
    int offset;
  };

  const Options& options_;
  arousal::ZoneTable zones_;
  arousal::Limits<double> limits_;
  arousal::LevelModel level_model_;
  Shortlist shortlist_;
  std::vector<WrittenWeights> written_weights_;
};

}  // namespace berth::control
