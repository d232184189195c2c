// A .POMDP file and, after a form feed, a policy for it.
#include <cmath>

#include "berth/io/pomdp_file.h"
#include "harness.h"

namespace berth::fuzz {

void try_input(std::string_view bytes) {
  const std::size_t split = bytes.find('\f');
  const pomdp::Problem problem = io::read_pomdp(write_file("model.POMDP", bytes.substr(0, split)));
  for (const double reward : problem.reward.values()) {
    expect(std::isfinite(reward), "every reward is finite");
  }
  if (split == std::string_view::npos) return;
  io::read_alpha(write_file("policy.alpha", bytes.substr(split + 1)), problem);
}

}  // namespace berth::fuzz
