// Turns the arguments of `berth pomdp learn`, and any saved learner, into a run of learning.
#pragma once

#include <optional>
#include <string>

#include "berth/pomdp/training.h"

namespace berth::cli {

/// What is left out comes from the saved learner, if there is one.
struct LessonArguments {
  std::string file;
  std::string resume;
  std::string method;
  std::string rewards;
  std::optional<int> states;
  std::optional<int> starts;
  std::optional<int> seed;
  std::optional<double> discount;
  std::optional<int> steps;
  std::string behaviour;
  std::optional<double> reward_noise;
};

struct Lesson {
  pomdp::Learner learner;
  pomdp::Training training;
  pomdp::Memory memory;    // all that `--resume` needs
  pomdp::Problem learned;  // in costs, if the simulated problem was
  bool is_simulated = false;
};

/// Learns from a log, or from a simulation of a `.POMDP` file. Throws `io::InputError`.
Lesson learn(const LessonArguments& arguments);

}  // namespace berth::cli
