#include "point_based.h"

#include <cmath>

#include "berth/math/scalar.h"
#include "relaxation.h"

namespace berth::pomdp {
namespace {

constexpr double kBoundingShare = 0.25;  // of the work
constexpr double kCornerShare = 0.2;     // of the upper bound's backups
constexpr double kRandomActions = 0.1;
constexpr double kLastWeight = 0.05;  // the discount at which a sampled trial ends
constexpr int kMostDepth = 5000;
constexpr double kMostInformedWork = 2e9;
constexpr int kMostStatesCovered = 16;
constexpr double kMostStoredValues = 1e8;  // 1.2 GB

}  // namespace

PointBased::PointBased(const Problem& problem, const SolveOptions& options, Effort& effort)
    : problem_(problem),
      options_(options),
      effort_(effort),
      successors_(problem, effort),
      dice_(options.seed, 0),
      start_(sparse(problem.start)),
      depth_(options.horizon.value_or(static_cast<int>(
          std::clamp<double>(std::log(kLastWeight) / std::log(problem.discount), 8, kMostDepth)))) {
  const auto tables = [&](Relaxation relaxation) {
    return relax(problem, relaxation, options.horizon, effort).tables;
  };
  const std::vector<Matrix> blind = tables(Relaxation::blind);
  const std::vector<Matrix> observed = tables(Relaxation::observed);
  const std::vector<Matrix> upper =
      informed_work(problem) * depth_ < kMostInformedWork ? tables(Relaxation::informed) : observed;
  for (int step = 0; step < count_of(blind); ++step) {
    stages_.push_back({{blind[step], effort}, {upper[step], effort}, observed[step]});
    vectors_ += problem.actions();
  }
  for (const double reward : problem.reward.values()) {
    reward_size_ = std::max(reward_size_, std::abs(reward));
  }
}

double PointBased::tolerance() const {
  // The floor is for values near zero.
  return options_.precision *
         std::max(std::min(std::abs(solution_.lower), std::abs(solution_.upper)),
                  1e-4 * reward_size_);
}

Solution PointBased::run() {
  measure();
  double bounding_work = 0;
  std::optional<Ending> end;
  for (std::size_t sampled = 0; !(end = ending());) {
    const double before = effort_.work();
    if (bounding_work <= kBoundingShare * before) {
      bounding_trial();
      bounding_work += effort_.work() - before;
    } else {
      sampled_trial(start_, sampled++ % 2 == 0 ? Guide::true_state : Guide::policy);
    }
    measure();
  }
  cover_simplex();
  measure();
  stage(0).lower.prune();
  solution_.policy = stage(0).lower.take_policy();
  solution_.value = solution_.lower = solution_.policy.value(problem_.start);
  solution_.upper = std::max(solution_.upper, solution_.lower);
  solution_.ending = *end;
  solution_.progress.push_back({effort_.seconds(), solution_.lower, solution_.upper});
  return std::move(solution_);
}

void PointBased::measure() {
  const LowerBound::Best best = stage(0).lower.best(start_);
  stage(0).lower.mark_used(best.index);
  solution_.lower = best.value;
  solution_.upper = stage(0).upper.at(start_);
  std::vector<Progress>& progress = solution_.progress;
  const double seconds = effort_.seconds();
  if (progress.empty() || seconds > 1.03 * progress.back().seconds) {
    progress.push_back({seconds, solution_.lower, solution_.upper});
  }
}

std::optional<Ending> PointBased::ending() {
  const double gap = solution_.upper - solution_.lower;
  if (gap <= tolerance()) return Ending::converged;
  if (effort_.is_out_of_time()) return Ending::time_limit;
  if (static_cast<double>(vectors_) * problem_.states() > kMostStoredValues) {
    return Ending::memory_limit;
  }
  if (solution_.lower > risen_to_ + 3 * tolerance()) {
    risen_to_ = solution_.lower;
    risen_at_ = effort_.work();
  }
  // The upper bound falls far more slowly than the lower one rises. While it leaves room for a
  // much better plan, the search is given longer to find one.
  const double least_work = 2e8 * std::clamp(20 * gap / std::abs(solution_.lower), 1.0, 10.0);
  if (!options_.time_limit && effort_.work() > std::max(least_work, 3 * risen_at_)) {
    return Ending::settled;
  }
  return std::nullopt;
}

void PointBased::bounding_trial() {
  std::vector<SparseVector> path{start_};
  // Up to half of the tolerance is lost in gains too small to keep.
  double allowed_gap = std::max(0.45 * tolerance(), 0.5 * (solution_.upper - solution_.lower));
  for (int step = 0; !is_last(step) && step < options_.horizon.value_or(kMostDepth); ++step) {
    if (effort_.is_out_of_time()) return;
    allowed_gap /= problem_.discount;
    Stage& next = stage(step + 1);
    const Branch* widest = nullptr;
    double greatest = 0;
    const int action = most_hopeful(path.back(), step).action;
    for (const Branch& branch : successors_.of(path.back(), action)) {
      const double gap = next.upper.at(branch.belief) - next.lower.best(branch.belief).value;
      if (const double excess = branch.chance * (gap - allowed_gap); excess > greatest) {
        greatest = excess;
        widest = &branch;
      }
    }
    if (widest == nullptr) break;
    path.push_back(widest->belief);
  }
  for (int step = count_of(path) - 1; step >= 0 && !effort_.is_out_of_time(); --step) {
    back_up(path[step], step);
    stage(step).upper.lower_to(path[step], most_hopeful(path[step], step).value);
    // Trials seldom reach a corner, yet every point's bound leans on the corners.
    if (dice_.uniform() > kCornerShare) continue;
    const SparseVector corner{{dice_.pick(path[step]), 1}};
    stage(step).upper.lower_to(corner, most_hopeful(corner, step).value);
  }
}

void PointBased::sampled_trial(SparseVector belief, Guide guide) {
  int state = dice_.pick(belief);
  std::vector<SparseVector> path{std::move(belief)};
  for (int step = 0; step + 1 < depth_ && !effort_.is_out_of_time(); ++step) {
    const int action = guided_action(guide, path.back(), state, step);
    state = dice_.pick(problem_.transition[action][state]);
    const SparseVector& next =
        successors_.after(path.back(), action, dice_.pick(problem_.emission[action][state]));
    const Stage& known = stage(step + 1);
    if (known.upper.rough(next) - known.lower.best(next).value <= 0.1 * tolerance()) break;
    path.push_back(next);
  }
  for (int step = count_of(path) - 1; step >= 0 && !effort_.is_out_of_time(); --step) {
    back_up(path[step], step);
  }
}

int PointBased::guided_action(Guide guide, const SparseVector& belief, int state, int step) {
  if (dice_.uniform() < kRandomActions) return dice_.below(problem_.actions());
  const Stage& known = stage(step);
  if (guide == Guide::policy) return known.lower[known.lower.best(belief).index].action;
  std::vector<double> values(problem_.actions());
  for (int a = 0; a < problem_.actions(); ++a) values[a] = known.observed(a, state);
  return index_of_greatest(values);
}

void PointBased::cover_simplex() {
  constexpr int kMostTrials = 400;
  const int states = problem_.states();
  if (states > kMostStatesCovered) return;
  const double most_work = effort_.work() + 5e7;
  std::vector<double> belief(states);
  for (int trial = 0; trial < kMostTrials && effort_.work() < most_work; ++trial) {
    for (double& weight : belief) weight = squared(std::log(1 - dice_.uniform()));
    normalise(belief);
    sampled_trial(trial < states ? SparseVector{{trial, 1}} : sparse(belief), Guide::policy);
  }
}

PointBased::Choice PointBased::most_hopeful(const SparseVector& belief, int step) {
  Choice best{0, -kInfinity};
  for (int action = 0; action < problem_.actions(); ++action) {
    const double rough = stage(step).upper.rough(belief, action);
    if (rough <= best.value) continue;
    double value = dot(belief, problem_.reward[action]);
    if (!is_last(step)) {
      for (const Branch& branch : successors_.of(belief, action)) {
        value += problem_.discount * branch.chance * stage(step + 1).upper.at(branch.belief);
      }
    }
    value = std::min(value, rough);
    if (value > best.value) best = {action, value};
  }
  return best;
}

void PointBased::back_up(const SparseVector& belief, int step) {
  ++solution_.backups;
  if (is_last(step)) return;  // the rewards themselves are its vectors
  LowerBound& lower = stage(step).lower;
  LowerBound& next = stage(step + 1).lower;
  const LowerBound::Best held = lower.best(belief);
  Choice best{-1, -kInfinity};
  std::vector<Sequel> sequels;
  std::vector<Sequel> best_sequels;
  for (int action = 0; action < problem_.actions(); ++action) {
    if (action != lower[held.index].action &&
        stage(step).upper.rough(belief, action) < std::max(best.value, held.value)) {
      continue;
    }
    double value = dot(belief, problem_.reward[action]);
    sequels.clear();
    for (const Branch& branch : successors_.of(belief, action)) {
      const LowerBound::Best sequel = next.best(branch.belief);
      value += problem_.discount * branch.chance * sequel.value;
      sequels.push_back({branch.observation, sequel.index});
    }
    if (value > best.value) {
      best = {action, value};
      std::swap(sequels, best_sequels);
    }
  }
  for (const Sequel& sequel : best_sequels) next.mark_used(sequel.vector);
  // Tiny gains only swell the set, the more so while the bounds are far apart.
  const double least_gain =
      std::clamp(0.002 * (solution_.upper - solution_.lower), 0.5 * tolerance(), 10 * tolerance());
  if (best.value <= held.value + least_gain / depth_) return lower.mark_used(held.index);
  vectors_ -= lower.size();
  lower.add(plan_of(best.action, best_sequels, next), belief);
  if (lower.has_outgrown_pruning()) lower.prune();
  vectors_ += lower.size();
}

AlphaVector PointBased::plan_of(int action, std::span<const Sequel> sequels,
                                const LowerBound& next) {
  // Any plan will do after an observation that cannot follow this belief.
  std::vector<const double*> after(problem_.observations(), next[sequels[0].vector].values.data());
  for (const Sequel& sequel : sequels)
    after[sequel.observation] = next[sequel.vector].values.data();
  std::vector<double> future(problem_.states());
  for (int s = 0; s < problem_.states(); ++s) {
    for (const auto& [observation, likelihood] : problem_.emission[action][s]) {
      future[s] += likelihood * after[observation][s];
    }
  }
  AlphaVector plan{action, std::vector<double>(problem_.states())};
  for (int s = 0; s < problem_.states(); ++s) {
    const SparseVector& successors = problem_.transition[action][s];
    plan.values[s] = problem_.reward(action, s) + problem_.discount * dot(successors, future);
    effort_.add(4 + count_of(successors) + count_of(problem_.emission[action][s]));
  }
  return plan;
}

}  // namespace berth::pomdp
