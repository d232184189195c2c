#pragma once

/// Compiles a function for each instruction set, and picks one when the program starts. Use it only
/// in an unnamed namespace: Clang gives such a function a name that other files cannot link to.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define BERTH_ON_WIDEST_SIMD __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define BERTH_ON_WIDEST_SIMD
#endif
