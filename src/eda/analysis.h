// The decomposition of a recording's good stretches, for any τ.
#pragma once

#include <span>
#include <vector>

#include "berth/eda/response.h"
#include "criterion.h"
#include "stretch.h"

namespace berth::eda {

class Analysis {
 public:
  /// One series of each kind for each stretch.
  struct Parts {
    std::vector<std::vector<double>> tonic_drivers;
    std::vector<std::vector<double>> activations;
    Criterion criterion;
  };

  /// There must be a stretch, and each must last `kShortestStretch` and have two samples.
  Analysis(std::span<const double> conductance, std::span<const Stretch> stretches, double rate,
           double knot_spacing);

  [[nodiscard]] Parts at_full_rate(const Tau& tau) const { return parts(tau, false); }
  /// Quicker on a long recording, of whose activation it takes only every few samples.
  [[nodiscard]] double rough_criterion(const Tau& tau) const {
    return parts(tau, true).criterion.value();
  }

 private:
  /// What is kept of a stretch, none of which depends on τ.
  struct Prepared {
    std::vector<double> smooth;
    std::vector<double> smooth_triples;  // the three that give the driver at each rough step
    std::vector<double> decimated;
    std::vector<double> smooth_decimated;
  };

  [[nodiscard]] Parts parts(const Tau& tau, bool rough) const;

  double rate_;
  double knot_spacing_;     // s
  std::size_t factor_;      // of decimation
  std::size_t rough_step_;  // divides the factor
  std::vector<Prepared> stretches_;
};

}  // namespace berth::eda
