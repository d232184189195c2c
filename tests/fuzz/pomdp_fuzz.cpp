// A .POMDP file and, after a form feed, a policy for it; or else a saved learner.
#include <cmath>

#include "berth/io/learner_file.h"
#include "berth/io/pomdp_file.h"
#include "harness.h"

namespace berth::fuzz {

void try_input(std::string_view bytes) {
  const std::size_t split = bytes.find('\f');
  const std::filesystem::path path = write_file("input", bytes.substr(0, split));
  if (bytes.starts_with("format")) {
    io::read_memory(path);
    return;
  }
  const pomdp::Problem problem = io::read_pomdp(path);
  for (const double reward : problem.reward.values()) {
    expect(std::isfinite(reward), "every reward is finite");
  }
  if (split == std::string_view::npos) return;
  io::read_alpha(write_file("policy.alpha", bytes.substr(split + 1)), problem);
}

}  // namespace berth::fuzz
