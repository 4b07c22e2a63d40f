/* small.c again, for processors that find and count bits in one quick instruction, and the
 * search that only they have. */
#include <stdlib.h>
#include <string.h>

#include "model.h"

#if HAS_X86_KERNELS
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,lzcnt"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2,lzcnt")
#endif

#define small_searcher small_avx2_searcher
#include "small.c"

#include "lanes.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
