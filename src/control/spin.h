#pragma once

namespace berth::control {

/// Tells the processor that this is a waiting loop.
inline void spin_once() noexcept {
#ifdef __x86_64__
  __builtin_ia32_pause();
#else
  asm volatile("yield");
#endif
}

}  // namespace berth::control
