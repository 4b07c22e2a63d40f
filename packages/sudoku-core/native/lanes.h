/* A node in every lane of a vector. The file that includes this has defined `vec` and LANES. */
#include <string.h>

typedef union {
    struct {
        vec candidates[BANDS][DIGITS];
        vec solved[BANDS];
        vec task;
    };
    vec words[NODE_WORDS];
    uint32_t by_lane[NODE_WORDS][LANES];
} Nodes;

enum { TASK_WORD = NODE_WORDS - 1 };

/* A set of lanes, a bit for each. */
typedef unsigned LaneSet;
#define ALL_LANES ((1u << LANES) - 1)

INLINE vec splat(uint32_t word) { return (vec){0} + word; }

#ifndef HAS_TERNARY_LOGIC
INLINE vec or3(vec a, vec b, vec c) { return a | b | c; }
INLINE vec or_both(vec a, vec b, vec c) { return a | (b & c); }
INLINE vec choose(vec mask, vec a, vec b) { return (a & mask) | (b & ~mask); }
INLINE vec clear_except(vec a, vec clear, vec keep) { return a & ~(clear & ~keep); }
#endif
