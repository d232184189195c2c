// Compiled once for each instruction set.
#include "peak_rate.h"

#include "berth/math/simd.h"
#include "berth/math/vec.h"

#define BERTH_PASTE(a, b) a##b
#define BERTH_ARITHMETIC(table) BERTH_PASTE(arithmetic_, table)

namespace berth::bench {

[[gnu::flatten]] double BERTH_ARITHMETIC(BERTH_CPU_TABLE)(int rounds) {
  using simd::Pack;
  constexpr int kChains = 10;  // with half as many sums, they fill the 16 registers of AVX2
  volatile float unknown = 0.5F;
  const Pack half = unknown;
  auto products = make_vec<kChains>([&](int) { return Pack(unknown); });
  auto sums = make_vec<kChains / 2>([&](int) { return Pack(unknown); });
  for (int round = 0; round < rounds; ++round) {
    for (int chain = 0; chain < kChains; ++chain) {
      products[chain] = products[chain] * half + half;
      sums[chain % (kChains / 2)] += half;
    }
  }
  unknown = sum_of(squared_norm(products) + squared_norm(sums));
  return 2.0 * kChains * Pack::kWidth * rounds;
}

}  // namespace berth::bench
