#include "cpu_scorer.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace berth::control {
namespace {

// The contenders are summed in shares that depend on their number alone, never on the threads.
constexpr int kLeastShare = 16 * kGroup;
constexpr int kMostShares = 256;

int rounded_up(int value, int unit) { return (value + unit - 1) / unit * unit; }

/// The samples that a thread takes at a time. More can be put in a better order, but the deadline
/// is looked at only between chunks.
int chunk_for(const Options& options) {
  constexpr double kLeast = 8 * kHeats;
  constexpr double kSlowStep = 20e-9;  // s, of one sample in a crowd on a slow processor
  constexpr double kLooks = 8;
  const double in_time =
      options.deadline > 0 ? options.deadline / (kLooks * kSlowStep * options.horizon) : kInfinity;
  const double share = std::ceil(static_cast<double>(options.samples) / options.threads);
  return rounded_up(static_cast<int>(std::clamp<double>(std::min(share, in_time), kLeast,
                                                        BestFirst::kMostPlaces)),
                    kHeats);
}

}  // namespace

const CpuKernels* find_cpu_kernels(const ModelKernels& model, InstructionSet instruction_set) {
#ifdef __x86_64__
  // Unlike xsimd's own test, this one also asks whether the system has switched the set off.
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  const bool avx512 =
      avx2 && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  constexpr InstructionSet kBaseline = InstructionSet::sse2;
#else
  const bool avx2 = false;
  const bool avx512 = false;
  constexpr InstructionSet kBaseline = InstructionSet::neon;
#endif
  for (const auto& [set, kernels] :
       {std::pair{InstructionSet::avx512, avx512 ? model.avx512 : nullptr},
        std::pair{InstructionSet::avx2, avx2 ? model.avx2 : nullptr},
        std::pair{kBaseline, model.baseline}}) {
    if (kernels != nullptr && (instruction_set == set || instruction_set == InstructionSet::best)) {
      return kernels;
    }
  }
  return nullptr;
}

CpuScorer::CpuScorer(const Options& options, const CpuKernels& kernels, int inputs)
    : kernels_(kernels),
      weighting_(Weighting::among(options.samples, options.sampling.temperature)),
      chunk_(chunk_for(options)),
      plan_length_(static_cast<std::size_t>(options.horizon) * inputs),
      costs_(rounded_up(options.samples, kMotionRun)),
      workers_(options.threads),
      crew_(options.threads) {
  for (Worker& worker : workers_) worker.knots.resize(motion_room(options.horizon, inputs));
  if (options.sampling.temperature == 0) return;
  contenders_.resize(options.samples);
  share_totals_.resize(std::min(kMostShares, options.samples / kLeastShare + 1));
  share_sums_.resize(share_totals_.size() * plan_length_);
  weighted_noise_.resize(plan_length_);
  for (Worker& worker : workers_) worker.sums.resize(plan_length_);
}

Tally CpuScorer::finish(Deadline& deadline) noexcept {
  Tally tally;
  tally.samples_scored = score_samples(deadline);
  for (const Worker& worker : workers_) {
    tally.totals.best = std::min(tally.totals.best, worker.best);
    for (int heat = 0; heat < kHeats; ++heat) tally.winners[heat].keep_better(worker.winners[heat]);
  }
  if (problem_->has_fixed_temperature()) weigh_samples(tally);
  return tally;
}

int CpuScorer::score_samples(Deadline& deadline) noexcept {
  for (Worker& worker : workers_) {
    worker.bounds.fill(kFloatInfinity);
    worker.winners.fill({});
    worker.best = kFloatInfinity;
  }
  // Summing the weighted noise can take nearly as long again.
  const double share_of_budget = problem_->has_fixed_temperature() ? 0.5 : 1;
  const int samples = problem_->samples;
  std::atomic<bool> out_of_time = deadline.is_near(share_of_budget);
  for (auto& bound : shared_bounds_) bound.store(kFloatInfinity, std::memory_order_relaxed);
  next_task_ = 0;
  crew_.run([&](int member) {
    Worker& worker = workers_[member];
    while (!out_of_time) {
      const int first = next_task_.fetch_add(chunk_);
      if (first >= samples) break;
      score_chunk(worker, first, std::min(chunk_, samples - first));
      if (workers_.size() > 1) share_bounds(worker);
      if (member == 0 && deadline.is_near(share_of_budget)) out_of_time = true;
    }
  });
  return std::min(samples, next_task_.load());
}

void CpuScorer::score_chunk(Worker& worker, int first, int count) noexcept {
  kernels_.score_motion(*problem_, first, count, worker.knots.data(), &costs_[first]);
  static_assert(kMotionRun == kHeats);
  const auto costs = std::span(costs_).subspan(first, rounded_up(count, kHeats));
  std::fill(costs.begin() + count, costs.end(), kFloatInfinity);
  score_places(worker, first, worker.order.leaders(costs));
  if (workers_.size() > 1) share_bounds(worker);
  score_places(worker, first, worker.order.followers(costs, worker.bounds));
}

void CpuScorer::score_places(Worker& worker, int first, std::span<const int> places) noexcept {
  int queued = 0;
  for (const int place : places) {
    const auto sample = static_cast<std::uint32_t>(first + place);
    worker.queue[queued] = sample;
    worker.queued_costs[queued] = costs_[sample];
    queued += costs_[sample] < worker.bounds[sample % kHeats] ? 1 : 0;
    if (queued == kGroup) score_queue(worker, std::exchange(queued, 0));
  }
  if (queued > 0) score_queue(worker, queued);
}

void CpuScorer::score_queue(Worker& worker, int count) noexcept {
  Group<float> bounds{};
  for (int lane = 0; lane < kGroup; ++lane) {
    bounds[lane] = lane < count ? worker.bounds[worker.queue[lane] % kHeats] : -kFloatInfinity;
  }
  kernels_.add_hazards(*problem_, worker.queue, bounds, worker.queued_costs);

  for (int lane = 0; lane < count; ++lane) {
    const std::uint32_t sample = worker.queue[lane];
    const Runner runner = Runner::of(worker.queued_costs[lane], sample);
    worker.winners[sample % kHeats].keep_better(runner);
    worker.best = std::min(worker.best, runner.cost());
    costs_[sample] = runner.cost();
  }
  for (int heat = 0; heat < kHeats; ++heat) {
    const float best =
        problem_->has_fixed_temperature() ? worker.best : worker.winners[heat].cost();
    worker.bounds[heat] = std::min(worker.bounds[heat], weighting_.bound_after(best));
  }
}

// A lost update only leaves a bound looser than it might be.
void CpuScorer::share_bounds(Worker& worker) noexcept {
  for (int heat = 0; heat < kHeats; ++heat) {
    const float shared = shared_bounds_[heat].load(std::memory_order_relaxed);
    float& own = worker.bounds[heat];
    if (own < shared) shared_bounds_[heat].store(own, std::memory_order_relaxed);
    own = std::min(own, shared);
  }
}

void CpuScorer::weigh_samples(Tally& tally) noexcept {
  const float best = tally.totals.best;
  const float bound = weighting_.bound_after(best);
  int count = 0;
  for (int sample = 0; sample < tally.samples_scored; ++sample) {
    contenders_[count] = sample;
    count += costs_[sample] < bound ? 1 : 0;
  }

  const int share_size = std::max(kLeastShare, rounded_up(count / kMostShares + 1, kGroup));
  const int shares = rounded_up(count, share_size) / share_size;
  next_task_ = 0;
  crew_.run([&](int member) {
    for (int share = next_task_++; share < shares; share = next_task_++) {
      const int first = share * share_size;
      weigh_share(workers_[member],
                  std::span(contenders_).subspan(first, std::min(share_size, count - first)), best,
                  share);
    }
  });

  std::fill(weighted_noise_.begin(), weighted_noise_.end(), 0.0F);
  tally.weighted_noise = weighted_noise_;
  for (int share = 0; share < shares; ++share) {
    tally.totals = tally.totals + share_totals_[share];
    for (std::size_t i = 0; i < plan_length_; ++i)
      weighted_noise_[i] += share_sums_[share * plan_length_ + i];
  }
}

void CpuScorer::weigh_share(Worker& worker, std::span<const std::uint32_t> samples, float best,
                            int share) noexcept {
  WeightTotals totals;
  std::fill(worker.sums.begin(), worker.sums.end(), Group<float>{});
  for (std::size_t first = 0; first < samples.size(); first += kGroup) {
    Group<std::uint32_t> group{};
    Group<float> weights{};
    for (int lane = 0; lane < kGroup && first + lane < samples.size(); ++lane) {
      group[lane] = samples[first + lane];
      weights[lane] = weighting_.weight(costs_[group[lane]], best);
      totals.weight += weights[lane];
      totals.squared_weight += squared(weights[lane]);
    }
    kernels_.add_weighted_noise(*problem_, group, weights, worker.sums.data());
  }
  share_totals_[share] = totals;
  for (std::size_t i = 0; i < plan_length_; ++i) {
    const auto& lanes = worker.sums[i].values;
    share_sums_[share * plan_length_ + i] = std::reduce(lanes.begin(), lanes.end());
  }
}

}  // namespace berth::control
