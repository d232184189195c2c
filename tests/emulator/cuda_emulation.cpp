#include "cuda_emulation.h"

#include <ucontext.h>

#include <memory>
#include <span>
#include <vector>

namespace berth::testing {
namespace {

constexpr int kWarpSize = 32;
constexpr std::size_t kStackBytes = 128 << 10;

enum class Waiting { nothing, warp, block, finished };

struct Fibre {
  ucontext_t context{};
  Waiting waiting = Waiting::nothing;
  std::vector<char> stack = std::vector<char>(kStackBytes);
};

ucontext_t scheduler;
std::vector<Fibre> fibres;
const std::function<void()>* current_kernel = nullptr;

void wait_for(Waiting what) {
  Fibre& fibre = fibres[threadIdx.x];
  fibre.waiting = what;
  swapcontext(&fibre.context, &scheduler);
}

void run_thread() {
  (*current_kernel)();
  fibres[threadIdx.x].waiting = Waiting::finished;
}

[[gnu::noinline]] void prepare(Fibre& fibre) {
  getcontext(&fibre.context);
  fibre.context.uc_stack = {fibre.stack.data(), 0, fibre.stack.size()};
  fibre.context.uc_link = &scheduler;
  fibre.waiting = Waiting::nothing;
  makecontext(&fibre.context, run_thread, 0);
}

bool all_wait_for(std::span<const Fibre> group, Waiting what) {
  return std::all_of(group.begin(), group.end(), [&](const Fibre& f) { return f.waiting == what; });
}

int in_order(int index, int count, Order order) {
  return order == Order::forwards ? index : count - 1 - index;
}

/// A warp runs on through its own barriers, as far ahead of the others as it may.
void run_warp(int warp, Order order) {
  const int first = warp * kWarpSize;
  do {
    for (int i = 0; i < kWarpSize; ++i) {
      threadIdx.x = first + in_order(i, kWarpSize, order);
      swapcontext(&scheduler, &fibres[threadIdx.x].context);
    }
  } while (all_wait_for(std::span(fibres).subspan(first, kWarpSize), Waiting::warp));
}

}  // namespace

bool run_block(int threads, Order order, const std::function<void()>& kernel) {
  if (std::ssize(fibres) < threads) fibres.resize(threads);
  const auto block = std::span(fibres).first(threads);
  current_kernel = &kernel;
  blockDim.x = threads;
  for (Fibre& fibre : block) prepare(fibre);
  const int warps = threads / kWarpSize;
  do {
    for (int i = 0; i < warps; ++i) run_warp(in_order(i, warps, order), order);
  } while (all_wait_for(block, Waiting::block));
  return all_wait_for(block, Waiting::finished);
}

}  // namespace berth::testing

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
void __syncthreads() { berth::testing::wait_for(berth::testing::Waiting::block); }
void __syncwarp() { berth::testing::wait_for(berth::testing::Waiting::warp); }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
