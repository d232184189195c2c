#include "lanes.h"

#include "simd.h"

namespace berth::pomdp {
namespace {

/// Several sums at once, since each must wait for its own last addition.
template <int Count>
[[gnu::always_inline]] inline void add_columns(const Lanes* row, const Lanes* columns, int size,
                                               Lanes* sums) {
  std::array<Lanes, Count> held;
  for (int j = 0; j < Count; ++j) held[j] = sums[j];
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < Count; ++j) {
#pragma GCC unroll 1
      for (int lane = 0; lane < kLanes; ++lane) {
        held[j][lane] += row[i][lane] * columns[i * size + j][lane];
      }
    }
  }
  for (int j = 0; j < Count; ++j) sums[j] = held[j];
}

BERTH_ON_WIDEST_SIMD void add_rows(std::span<const Lanes> rows, const Lanes* square, int size,
                                   Lanes* sums) {
  constexpr int kAtOnce = 4;
  for (std::size_t at = 0; at < rows.size(); at += size) {
    int j = 0;
    for (; j + kAtOnce <= size; j += kAtOnce) {
      add_columns<kAtOnce>(&rows[at], square + j, size, sums + at + j);
    }
    for (; j < size; ++j) add_columns<1>(&rows[at], square + j, size, sums + at + j);
  }
}

}  // namespace

void add_product(std::span<const Lanes> rows, const Lanes* square, int size, Lanes* sums) {
  add_rows(rows, square, size, sums);
}

}  // namespace berth::pomdp
