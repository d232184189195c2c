#include "gpu_scorer.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "spin.h"

namespace berth::control::gpu {
namespace {

// With more tiles than this to a multiprocessor, a thread a sample is quicker.
constexpr int kMostTilesPerMultiprocessor = 8;
constexpr int kSweepBlocksPerMultiprocessor = 8;
// Asking the driver takes a microsecond or more, so a short launch ends before the first time.
constexpr int kSpinsPerQuery = 4096;

int divided_up(int value, int unit) { return (value + unit - 1) / unit; }

template <class Element>
Element* allocate_array(Device& device, std::size_t count) {
  return static_cast<Element*>(device.allocate(count * sizeof(Element)));
}

}  // namespace

GpuScorer::GpuScorer(std::unique_ptr<Device> device, const Options& options,
                     const ModelKernels& model, std::size_t most_problem_bytes)
    : device_(std::move(device)),
      plan_length_(static_cast<std::size_t>(options.horizon) * model.inputs) {
  choose_shape(options, model);
  allocate(options, most_problem_bytes);
}

void GpuScorer::choose_shape(const Options& options, const ModelKernels& model) {
  const int multiprocessors = std::max(1, device_->multiprocessors());
  const int row_bytes = tile_row(model.states, model.inputs, options.horizon) * int{sizeof(float)};
  const int rows_that_fit = device_->unlock_scratch(model.gpu->warp_per_sample) / row_bytes;
  const int tile_samples =
      std::min({kTileSamples, rows_that_fit, divided_up(options.samples, multiprocessors)});
  // A tile that needs much of the shared memory runs alone, and so counts for more.
  const int most_tiles = multiprocessors * std::min(kMostTilesPerMultiprocessor,
                                                    4 * rows_that_fit / std::max(1, tile_samples));
  if (tile_samples > 0 && divided_up(options.samples, tile_samples) <= most_tiles) {
    launch_.samples_per_block = tile_samples;
    shape_ = {model.gpu->warp_per_sample, 0, kTileThreads, tile_samples * row_bytes};
  } else {
    const int rounds =
        options.samples / (kSweepThreads * kSweepBlocksPerMultiprocessor * multiprocessors);
    launch_.samples_per_block = kSweepThreads * std::clamp(rounds, 1, kSweepRounds);
    shape_ = {model.gpu->thread_per_sample, 0, kSweepThreads, 0};
  }
  shape_.blocks = divided_up(options.samples, launch_.samples_per_block);
  const auto blend_bytes =
      blend_parts(shape_.threads, options.horizon) * plan_length_ * sizeof(float);
  shape_.scratch_bytes = std::max(shape_.scratch_bytes, static_cast<int>(blend_bytes));
}

void GpuScorer::allocate(const Options& options, std::size_t most_problem_bytes) {
  Device& device = *device_;
  launch_.finished_blocks = allocate_array<unsigned>(device, 1);
  launch_.winners = allocate_array<Runner>(device, kHeats);
  if (options.sampling.temperature > 0) {
    launch_.block_totals = allocate_array<WeightTotals>(device, shape_.blocks);
    launch_.block_sums = allocate_array<float>(device, shape_.blocks * plan_length_);
  }
  device_problem_ = static_cast<Problem*>(device.allocate(most_problem_bytes));
  pinned_problem_ = device.allocate_pinned(most_problem_bytes);
  launch_.weighted_noise =
      static_cast<float*>(device.allocate_pinned(plan_length_ * sizeof(float)));
  void* result = device.allocate_pinned(sizeof(Result));
  if (has_failed()) return;

  // A blank result holds the very values that the counter and the heats start from.
  launch_.result = new (result) Result{};
  device.upload(launch_.finished_blocks, &launch_.result->sequence, sizeof(unsigned));
  device.upload(launch_.winners, launch_.result->winners.data(), sizeof(Result::winners));
}

bool GpuScorer::has_result() const noexcept {
  return __atomic_load_n(&launch_.result->sequence, __ATOMIC_ACQUIRE) == launch_.sequence;
}

bool GpuScorer::has_failed() const noexcept {
  return device_->error() != nullptr || result_was_lost_;
}

void GpuScorer::start(const Problem& problem) noexcept {
  problem_ = &problem;
  launched_ = false;
  // A launch that missed its deadline may still be using the buffers.
  if (!has_failed() && has_result()) launch();
}

void GpuScorer::launch() noexcept {
  const auto bytes = static_cast<std::size_t>(problem_->bytes);
  const bool is_inline = bytes <= launch_.inline_problem.size();
  std::memcpy(is_inline ? launch_.inline_problem.data() : pinned_problem_, problem_, bytes);
  if (!is_inline) device_->upload(device_problem_, pinned_problem_, bytes);
  launch_.uploaded = is_inline ? nullptr : device_problem_;
  launch_.problem_bytes = problem_->bytes;
  ++launch_.sequence;
  device_->launch(shape_, launch_);
  launched_ = true;
}

bool GpuScorer::await_result(Deadline& deadline) noexcept {
  for (unsigned spins = 1; !has_failed(); ++spins) {
    if (has_result()) return true;
    const bool give_up = deadline.is_near();
    if (give_up || spins % kSpinsPerQuery == 0) {
      result_was_lost_ = !device_->is_busy() && !has_result();
    }
    if (give_up) break;
    spin_once();
  }
  return false;
}

Tally GpuScorer::finish(Deadline& deadline) noexcept {
  if (!launched_ && await_result(deadline)) launch();
  if (!launched_ || !await_result(deadline)) return {.failed = has_failed()};
  return {.samples_scored = problem_->samples,
          .winners = launch_.result->winners,
          .totals = launch_.result->totals,
          .weighted_noise = {launch_.weighted_noise, plan_length_}};
}

std::string GpuScorer::error() const {
  return device_->error() != nullptr ? device_->error() : "a launch ended without a result";
}

}  // namespace berth::control::gpu
