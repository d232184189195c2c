#include "gpu_scorer.h"

#include <algorithm>
#include <cstring>

#include "spin.h"

namespace berth::control::gpu {
namespace {

// Asking the driver takes a microsecond or more, so a short launch ends before the first time.
constexpr int kSpinsPerQuery = 4096;

}  // namespace

GpuScorer::GpuScorer(std::unique_ptr<Device> device, const Options& options, const ModelKernels& model)
    : device_(std::move(device)),
      layout_(choose_shape(*device_, options, model)),
      weighted_noise_(options.sampling.temperature > 0 ? options.horizon * model.inputs : 0) {
  const auto blocks = static_cast<std::size_t>(layout_.shape.blocks);
  const auto room = static_cast<std::size_t>(std::max(layout_.room_for_problem, kInlineBytes));
  launch_.samples_per_block = layout_.samples_per_block;
  launch_.headlines = allocate_letters(blocks * kHeadlineLetters);
  if (!weighted_noise_.empty()) launch_.sums = allocate_letters(blocks * weighted_noise_.size());
  launch_.best_so_far = static_cast<unsigned long long*>(device_->allocate(sizeof(Letter)));
  pinned_problem_ = device_->allocate_pinned(room);
  device_problem_ = device_->allocate(room);
  if (has_failed()) layout_.room_for_problem = 0;
}

Letter* GpuScorer::allocate_letters(std::size_t count) {
  auto* letters = static_cast<Letter*>(device_->allocate_pinned(count * sizeof(Letter)));
  if (letters != nullptr) std::fill_n(letters, count, Letter{});
  return letters;
}

void GpuScorer::start(const Problem& problem) noexcept {
  problem_ = &problem;
  if (!is_overdue_) launch();
}

void GpuScorer::launch() noexcept {
  const auto bytes = static_cast<std::size_t>(problem_->bytes);
  const bool is_inline = bytes <= launch_.inline_problem.size();
  std::memcpy(is_inline ? launch_.inline_problem.data() : pinned_problem_, problem_, bytes);
  if (!is_inline) device_->upload(device_problem_, pinned_problem_, bytes);
  launch_.uploaded = is_inline ? nullptr : static_cast<const Problem*>(device_problem_);
  launch_.problem_bytes = problem_->bytes;
  // At first, and whenever the sequence wraps, no older launch may outrank the new ones.
  if (launch_.sequence++ % (1U << 31) == 0) {
    launch_.sequence = 1;
    device_->set_bits(launch_.best_so_far, sizeof(Letter));
  }
  Shape shape = layout_.shape;
  shape.shared_bytes += problem_->bytes;
  device_->launch(shape, launch_);
}

bool GpuScorer::has_failed() const noexcept { return device_->error() != nullptr || result_was_lost_; }

bool GpuScorer::has_arrived(const Letter& letter) const noexcept {
  return Letter{__atomic_load_n(&letter.contents, __ATOMIC_ACQUIRE)}.sequence() == launch_.sequence;
}

bool GpuScorer::await(const Letter* letters, std::size_t count, Deadline& deadline) noexcept {
  for (const Letter& letter : std::span(letters, count)) {
    for (unsigned spins = 1; !has_arrived(letter); ++spins) {
      const bool give_up = has_failed() || deadline.is_near();
      if (give_up || spins % kSpinsPerQuery == 0) {
        result_was_lost_ = !device_->is_busy() && !has_arrived(letter);
      }
      if (give_up) return false;
      spin_once();
    }
  }
  return true;
}

bool GpuScorer::await_headlines(Deadline& deadline) noexcept {
  const std::size_t count = 1 + (weighted_noise_.empty() ? kBestSample : kSquaredWeight);
  for (std::ptrdiff_t block = 0; block < layout_.shape.blocks; ++block) {
    if (!await(launch_.headlines + block * kHeadlineLetters, count, deadline)) return false;
  }
  return true;
}

std::uint32_t GpuScorer::headline(int block, Headline which) const noexcept {
  return launch_.headlines[block * kHeadlineLetters + which].bits();
}

Tally GpuScorer::finish(Deadline& deadline) noexcept {
  if (is_overdue_) {
    if (!await_headlines(deadline)) return {.failed = has_failed()};
    launch();
  }
  is_overdue_ = !await_headlines(deadline);
  if (is_overdue_) return {.failed = has_failed()};

  Tally tally{.samples_scored = problem_->samples};
  if (problem_->has_fixed_temperature()) {
    return add_weighted_noise(tally, deadline) ? tally : Tally{.failed = has_failed()};
  }
  for (int block = 0; block < layout_.shape.blocks; ++block) {
    tally.winners[block % kHeats].keep_better(
        Runner::of(from_bits(headline(block, kBestCost)), headline(block, kBestSample)));
  }
  return tally;
}

bool GpuScorer::add_weighted_noise(Tally& tally, Deadline& deadline) noexcept {
  const auto value = [&](int block, Headline which) { return from_bits(headline(block, which)); };
  for (int block = 0; block < layout_.shape.blocks; ++block) {
    tally.totals.best = std::min(tally.totals.best, value(block, kBestCost));
  }
  std::fill(weighted_noise_.begin(), weighted_noise_.end(), 0.0F);
  tally.weighted_noise = weighted_noise_;
  for (int block = 0; block < layout_.shape.blocks; ++block) {
    const float scale = weight_of(*problem_, value(block, kBestCost), tally.totals.best);
    if (scale == 0) continue;
    const Letter* sums = launch_.sums + block * weighted_noise_.size();
    if (!await(sums, weighted_noise_.size(), deadline)) return false;
    tally.add(scale, {0, value(block, kWeight), value(block, kSquaredWeight)},
              [&](std::size_t i) { return from_bits(sums[i].bits()); });
  }
  return true;
}

std::string GpuScorer::error() const {
  if (device_->error() != nullptr) return device_->error();
  return result_was_lost_ ? "a launch ended without a result"
                          : "the horizon is too long for the shared memory of " + name();
}

}  // namespace berth::control::gpu
