#pragma once

namespace berth::bench {

/// Runs multiply-adds and additions, half of each, that never wait for one another. Gives how many,
/// times the lanes of each.
using Arithmetic = double(int rounds);
Arithmetic arithmetic_baseline, arithmetic_avx2, arithmetic_avx512;

}  // namespace berth::bench
