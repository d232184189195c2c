// Compiled once for each instruction set.
#include "simd_operations.h"

#include "berth/math/simd_pair.h"

#define BERTH_PASTE(a, b) a##b
#define BERTH_RUN(table) BERTH_PASTE(run_, table)

namespace berth::testing {

[[gnu::flatten]] void BERTH_RUN(BERTH_CPU_TABLE)(const Lanes& a, const Lanes& b,
                                                 PackResults& results) {
  using simd::Pack;
  using Pair = simd::Pair<Pack>;
  results = {};
  for (int lane = 0; lane < kLanes; lane += Pack::kWidth) {
    const Pack pack = Pack::load(&a[lane]);
    const auto values = apply_operations(pack, Pack::load(&b[lane]));
    for (int i = 0; i < kOperations; ++i) values[i].store(&results.operations[i][lane]);
    over_root(pack, Pack::load(&b[lane])).store(&results.a_over_root_b[lane]);
    results.sum_of_a += sum_of(pack);
    results.any_a_is_positive |= any_of(pack > Pack(0.0F));
  }
  for (int lane = 0; lane < kLanes; lane += 2 * Pack::kWidth) {
    const Pair pair = Pair::load(&a[lane]);
    const auto values = apply_operations(pair, Pair::load(&b[lane]));
    for (int i = 0; i < kOperations; ++i) values[i].store(&results.paired_operations[i][lane]);
    over_root(pair, Pair::load(&b[lane])).store(&results.paired_a_over_root_b[lane]);
    results.any_paired_a_is_positive |= any_of(pair > Pair(0.0F));
  }
}

}  // namespace berth::testing
