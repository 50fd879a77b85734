/* Marks for loops that are to run in vector lanes. No result depends on them: nothing is summed
 * across lanes. Any compiler may leave them out. */
#pragma once

#include <stdint.h> /* for __GLIBC__ */

#ifdef HA_HAS_SIMD_PRAGMAS
#define HA_PRAGMA(words) _Pragma(#words)
#else
#define HA_PRAGMA(words)
#endif

/* No turn of the next loop depends on another. */
#define HA_IN_LANES HA_PRAGMA(omp simd)
/* The same, but for integers that it gathers. */
#ifdef __clang__
#define HA_INDEPENDENT
#else
#define HA_INDEPENDENT HA_PRAGMA(GCC ivdep)
#endif
#define HA_UNROLLED HA_PRAGMA(GCC unroll 8)

#ifdef __GNUC__
#define HA_SPECIALISED static inline __attribute__((always_inline))
#else
#define HA_SPECIALISED static inline
#endif

/* A static function in two builds, of which the loader picks one. ThreadSanitizer is not yet awake
 * when it does. */
#if defined(HA_HAS_SIMD_PRAGMAS) && defined(__x86_64__) && defined(__GLIBC__) &&                   \
    defined(__OPTIMIZE__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define HA_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define HA_VECTORISED
#endif
