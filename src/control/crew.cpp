#include "crew.h"

#include <chrono>

#include "spin.h"

namespace berth::control {
namespace {

// Long enough to bridge the two passes of an update; between updates in flight the crew sleeps.
constexpr std::chrono::microseconds kSpinTime{200};

template <class Condition>
bool spin_until(const Condition& condition) {
  const auto give_up = std::chrono::steady_clock::now() + kSpinTime;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > give_up) return false;
    spin_once();
  }
  return true;
}

}  // namespace

Crew::Crew(int size) {
  try {
    for (int member = 1; member < size; ++member) {
      threads_.emplace_back([this, member] { serve(member); });
    }
  } catch (...) {
    dismiss();
    throw;
  }
}

Crew::~Crew() { dismiss(); }

void Crew::dismiss() noexcept {
  dismissed_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Crew::open() noexcept {
  door_ = kOpen;
  ++round_;
  round_.notify_all();
}

void Crew::close() noexcept {
  door_ &= ~kOpen;
  while (!spin_until([&] { return door_ == 0; })) std::this_thread::yield();
}

void Crew::serve(int member) noexcept {
  for (std::uint32_t seen = 0;;) {
    if (!spin_until([&] { return round_ != seen; })) round_.wait(seen);
    seen = round_;
    if (dismissed_) return;
    for (std::uint32_t door = door_; (door & kOpen) != 0;) {
      if (!door_.compare_exchange_weak(door, door + 1)) continue;
      call_(job_, member);
      --door_;
      break;
    }
  }
}

}  // namespace berth::control
