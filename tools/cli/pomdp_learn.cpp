#include <fmt/core.h>

#include "berth/io/learner_file.h"
#include "berth/io/pomdp_file.h"
#include "pomdp.h"
#include "pomdp_lesson.h"

namespace berth::cli {
namespace {

struct Arguments : LessonArguments {
  std::string out;
};

std::string headline_of(const Lesson& lesson, const pomdp::Policy& policy) {
  const pomdp::Problem& learned = lesson.learned;
  std::string headline =
      fmt::format("value {:.6g} by QMDP, after {} steps",
                  learned.as_stated(policy.value(learned.start)), lesson.learner.steps());
  if (const std::optional<pomdp::Comparison>& held_out = lesson.training.comparison) {
    headline += fmt::format(
        "\n  fit      log-likelihood {:.4f} a step; the true model has {:.4f}"
        "\n  {:8} {:.4g} a step; QMDP with the true model has {:.4g}",
        held_out->log_likelihood, held_out->true_log_likelihood,
        learned.is_cost ? "cost" : "reward", learned.as_stated(held_out->reward),
        learned.as_stated(held_out->true_reward));
  }
  return headline;
}

ExitStatus run(const Arguments& arguments) {
  io::check_output_folder(arguments.out);
  const Lesson lesson = learn(arguments);
  const pomdp::Training& training = lesson.training;
  const std::string title = title_of(arguments.file);
  const std::string source = (lesson.is_simulated ? "a SIMULATION of " : "the log ") + title;
  report::PomdpReport report =
      report::learn_report(title, lesson.learned, lesson.learner, training);
  report.files.push_back({"learner.txt", io::memory_text(lesson.memory)});
  report.files.push_back({"model.POMDP", io::pomdp_text(lesson.learned, "Learned from " + source)});
  if (training.table) {
    report.files.push_back(
        {"q_table.csv", io::q_table_text(*training.table, lesson.learned.names)});
  }
  const pomdp::Policy policy = policy_of(training.q);
  return deliver(arguments.out, std::move(report), policy, headline_of(lesson, policy));
}

}  // namespace

void declare_pomdp_learn(Command command) {
  Arguments& arguments = command.runs(run);
  command.required("file", "CSV|POMDP", &arguments.file,
                   "A log of observation,action,reward; or a .POMDP file to simulate");
  command.optional("--states", "N", &arguments.states, "Hidden states to find; needed for a log");
  command.optional("--method", "NAME", &arguments.method, "em (the default), gradient or belief-q");
  command.optional("--rewards", "KIND", &arguments.rewards,
                   "gaussian (the default) or categorical");
  command.optional("--starts", "N", &arguments.starts, "Starting points to try at once (16)");
  command.optional("--discount", "D", &arguments.discount, "The file's own, or 0.95 for a log");
  command.optional("--seed", "N", &arguments.seed, "Seed of the starts and the simulation (1)");
  command.optional("--resume", "FILE", &arguments.resume, "A learner.txt to go on from");
  command.optional("--steps", "N", &arguments.steps, "Steps to simulate (200000)");
  command.optional("--behaviour", "A,B;C,D", &arguments.behaviour,
                   "The simulated actions' chances after each observation (equal)");
  command.optional("--reward-noise", "SD", &arguments.reward_noise, "Of the simulated rewards (1)");
  command.out(arguments.out, "model.POMDP, policy.alpha, learner.txt");
}

}  // namespace berth::cli
