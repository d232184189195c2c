// Markers that let one template compile for the host and for a CUDA thread.
#pragma once

#ifdef __CUDACC__
#define BERTH_HD __host__ __device__ __forceinline__
#define BERTH_KEEP_ROLLED _Pragma("unroll 1")
#else
#define BERTH_HD [[gnu::always_inline]] inline
#define BERTH_KEEP_ROLLED
#endif
