// Compiled once for each instruction set.
#include "simd_operations.h"

#include "berth/math/simd.h"

#define BERTH_PASTE(a, b) a##b
#define BERTH_RUN(table) BERTH_PASTE(run_, table)

namespace berth::testing {

[[gnu::flatten]] void BERTH_RUN(BERTH_CPU_TABLE)(const Lanes& a, const Lanes& b,
                                                 PackResults& results) {
  using simd::Pack;
  results.sum_of_a = 0;
  results.any_a_is_positive = false;
  for (int lane = 0; lane < kLanes; lane += Pack::kWidth) {
    const Pack pack = Pack::load(&a[lane]);
    const auto values = apply_operations(pack, Pack::load(&b[lane]));
    for (int i = 0; i < kOperations; ++i) values[i].store(&results.operations[i][lane]);
    results.sum_of_a += sum_of(pack);
    results.any_a_is_positive |= any_of(pack > Pack(0.0F));
  }
}

}  // namespace berth::testing
