#include "pomdp_lesson.h"

#include <map>

#include "berth/io/learner_file.h"
#include "berth/io/pomdp_file.h"
#include "berth/io/text.h"
#include "berth/math/range.h"
#include "pomdp.h"

namespace berth::cli {
namespace {

using pomdp::Learner;
using pomdp::LearnOptions;

void require(bool holds, const std::string& rule) {
  if (!holds) throw io::InputError(rule);
}

class Teacher {
 public:
  explicit Teacher(const LessonArguments& arguments) : arguments_(arguments) {
    if (!arguments.resume.empty()) {
      pomdp::Memory memory = io::read_memory(arguments.resume);
      learner_ = checked(arguments.resume, Learner::restore, memory);
      options_ = learner_->options();
      behaviour_ = memory.numbers["behaviour"];
      noise_ = memory.numbers["simulated_noise"];
    }
    const std::string& rewards = arguments.rewards;
    require(rewards.empty() || rewards == "gaussian" || rewards == "categorical",
            "--rewards " + rewards + ": must be gaussian or categorical");
    is_categorical_ = rewards.empty() ? !options_.reward_classes.empty() : rewards == "categorical";
    if (!is_categorical_) options_.reward_classes.clear();
  }

  Lesson from_log() {
    require(!arguments_.steps && arguments_.behaviour.empty() && !arguments_.reward_noise,
            "--steps, --behaviour and --reward-noise are for a .POMDP file, not a log");
    const io::StepLog log =
        io::read_step_log(arguments_.file, learner_ ? &options_.names : nullptr);
    require(learner_ || arguments_.states,
            "a log needs --states N: how many hidden states to find");
    options_.names = log.names;
    if (is_categorical_) add_reward_classes(log.steps, options_.reward_classes);
    begin();
    auto next = log.steps.begin();
    const auto next_step = [&] { return *next++; };
    return finish(train(*learner_, next_step, std::ssize(log.steps), progress_lines()));
  }

  Lesson from_simulation() {
    const pomdp::Problem problem = io::read_pomdp(arguments_.file);
    pomdp::Model truth = checked(arguments_.file, pomdp::model_of, problem);
    const int steps = arguments_.steps.value_or(200'000);
    require(steps > 0, "--steps must be at least 1");
    truth.reward_noise = arguments_.reward_noise.value_or(noise_.empty() ? 1 : noise_[0]);
    require(Range{1e-9, 1e15}.holds(truth.reward_noise) &&
                !(is_categorical_ && arguments_.reward_noise),
            "--reward-noise must be above 0; for exact rewards give --rewards categorical alone");
    noise_ = {truth.reward_noise};
    if (is_categorical_) make_rewards_exact(truth);
    if (!learner_) {
      options_.names.states = pomdp::numbered(truth.states());
      options_.discount = truth.discount;
    }
    options_.names = {options_.names.states, truth.names.actions, truth.names.observations};
    options_.is_emission_by_action = !truth.observes_first();
    options_.reward_classes = truth.reward_classes;
    begin();
    truth.discount = options_.discount;
    Lesson lesson = finish(train(*learner_, truth, behaviour_in(truth), steps, progress_lines()));
    lesson.learned.is_cost = problem.is_cost;
    lesson.is_simulated = true;
    return lesson;
  }

 private:
  pomdp::Matrix behaviour_in(const pomdp::Model& truth) {
    pomdp::Matrix chances(truth.observations(), truth.actions(), 1.0 / truth.actions());
    if (!arguments_.behaviour.empty()) {
      chances = io::parse_rows("--behaviour", arguments_.behaviour, truth.actions());
    } else if (behaviour_.size() == chances.values().size()) {
      std::copy(behaviour_.begin(), behaviour_.end(), chances.values().begin());
    }
    require(is_behaviour(chances, truth),
            "--behaviour must have a row for each observation, each summing to 1, and must try "
            "every action");
    behaviour_.assign(chances.values().begin(), chances.values().end());
    return chances;
  }

  void begin() {
    const std::map<std::string, pomdp::LearnMethod> methods{
        {"", options_.method},
        {"em", pomdp::LearnMethod::online_em},
        {"gradient", pomdp::LearnMethod::gradient},
        {"belief-q", pomdp::LearnMethod::belief_q}};
    require(methods.contains(arguments_.method),
            "--method " + arguments_.method + ": must be em, gradient or belief-q");
    options_.method = methods.at(arguments_.method);
    if (arguments_.states) {
      constexpr Range kStates{1, LearnOptions::kMostStates};
      require(kStates.holds(*arguments_.states), "--states " + kStates.rule());
      options_.names.states = pomdp::numbered(*arguments_.states);
    }
    options_.starts = arguments_.starts.value_or(options_.starts);
    options_.discount = arguments_.discount.value_or(options_.discount);
    require(options_.discount != 1, "learning needs a discount below 1: give --discount");
    if (arguments_.seed) options_.seed = *arguments_.seed;
    if (!learner_) learner_ = checked(arguments_.file, Learner::create, options_);
    require(learner_->options() == options_,
            arguments_.resume +
                ": was saved with other options, or with other actions, "
                "observations or reward classes than these");
  }

  Lesson finish(pomdp::Training training) {
    pomdp::Memory memory = learner_->save();
    memory.numbers["behaviour"] = behaviour_;
    memory.numbers["simulated_noise"] = noise_;
    pomdp::Problem learned = problem_of(training.model);
    return {std::move(*learner_), std::move(training), std::move(memory), std::move(learned)};
  }

  const LessonArguments& arguments_;
  std::optional<Learner> learner_;
  LearnOptions options_;
  bool is_categorical_ = false;
  std::vector<double> behaviour_;  // these two are saved, so that a simulation goes on as it was
  std::vector<double> noise_;
};

}  // namespace

Lesson learn(const LessonArguments& arguments) {
  const std::string ending = std::filesystem::path(arguments.file).extension().string();
  Teacher teacher(arguments);
  return io::same_but_for_case(ending, ".pomdp") ? teacher.from_simulation() : teacher.from_log();
}

}  // namespace berth::cli
