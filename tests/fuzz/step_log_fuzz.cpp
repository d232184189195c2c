#include <algorithm>
#include <cmath>
#include <set>

#include "berth/io/input_error.h"
#include "berth/io/learner_file.h"
#include "harness.h"

namespace berth::fuzz {

void try_input(std::string_view bytes) {
  const std::filesystem::path path = write_file("log.csv", bytes);
  const io::StepLog log = io::read_step_log(path);
  for (const auto* names : {&log.names.actions, &log.names.observations}) {
    expect(!names->empty(), "there is a label");
    expect(std::set(names->begin(), names->end()).size() == names->size(), "labels differ");
  }
  for (const pomdp::Step& step : log.steps) {
    expect(step.action >= 0 && step.action < std::ssize(log.names.actions), "actions have names");
    expect(
        step.observation >= pomdp::kNone && step.observation < std::ssize(log.names.observations),
        "observations have names");
    expect(!std::isinf(step.reward), "rewards are finite or missing");
  }

  try {
    const std::vector<pomdp::Step> again = io::read_step_log(path, &log.names).steps;
    const auto same = [](const pomdp::Step& a, const pomdp::Step& b) {
      return a.action == b.action && a.observation == b.observation;
    };
    expect(std::equal(again.begin(), again.end(), log.steps.begin(), log.steps.end(), same),
           "a resumed learner numbers the labels as before");
  } catch (const io::InputError&) {
    expect(false, "a resumed learner knows its own labels");
  }
}

}  // namespace berth::fuzz
