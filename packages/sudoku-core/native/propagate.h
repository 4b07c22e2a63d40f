/* One sweep of deduction over every lane: singles and locked candidates, with no branch or loop
 * that depends on the data. position.h has the layout of a word. */

/* The guard of each box that holds any of these cells. */
INLINE vec guards_of(vec cells) { return (cells + ALL_CELLS) & GUARDS; }

/* All the cells of the boxes with these guards. */
INLINE vec boxes_of(vec guards) { return guards - (guards >> 9); }

/* Each cell takes the bit of the next row, column or box, or of the one before. Rows and columns go
 * round in a ring within their box. Bits that are not cells may come out as anything. */
INLINE vec next_row(vec a) { return choose(splat(IN_EACH_BOX(0333)), a >> 1, a << 2); }
INLINE vec last_row(vec a) { return choose(splat(TOP_ROW), a >> 2, a << 1); }
INLINE vec next_column(vec a) { return choose(splat(IN_EACH_BOX(0077)), a >> 3, a << 6); }
INLINE vec last_column(vec a) { return choose(splat(LEFT_COLUMNS), a >> 6, a << 3); }
INLINE vec next_box(vec a) { return choose(splat(0777 << 20), a << 20, a >> 10); }
INLINE vec last_box(vec a) { return choose(splat(0777), a >> 20, a << 10); }

/* Locked candidates down the board. In three boxes one above another, a digit takes each column
 * once. So a box can use a column only if the other two boxes can share the other two columns. */
INLINE void match_columns(vec words[BANDS])
{
    vec next[BANDS], last[BANDS];
    UNROLLED for (int band = 0; band < BANDS; band++) {
        vec columns = or3(words[band], words[band] >> 1, words[band] >> 2);
        next[band] = next_column(columns);
        last[band] = last_column(columns);
    }
    UNROLLED for (int band = 0; band < BANDS; band++) {
        int one = (band + 1) % BANDS, other = (band + 2) % BANDS;
        vec usable = or_both(next[one] & last[other], last[one], next[other]) & TOP_ROW;
        words[band] &= (usable << 3) - usable;
    }
}

/* Locked candidates across a band: the same rule, for its three boxes and three rows. */
#ifdef HAS_LOOKUP
/* There are six ways to give each box a row of its own. Ways 0 to 2 put box b in row (way + b) % 3,
 * and ways 3 to 5 in row (way - b) % 3. */
#define ROW_OF(way, box) (((way) < 3 ? (way) + (box) : (way) - (box)) % 3)
#define WAYS(box, row) (1u << ((row) + 3 - (box)) % 3 | 8u << ((row) + (box)) % 3)
#define CELLS_OF(way) \
    (0111u << ROW_OF(way, 0) | 0111u << 10 << ROW_OF(way, 1) | 0111u << 20 << ROW_OF(way, 2))
#define UNIONS(a, b, c) {0, a, b, a | b, c, a | c, b | c, a | b | c}

INLINE vec match_rows(vec word)
{
    static const uint32_t ways_by_rows[3][8] = {
        UNIONS(WAYS(0, 0), WAYS(0, 1), WAYS(0, 2)),
        UNIONS(WAYS(1, 0), WAYS(1, 1), WAYS(1, 2)),
        UNIONS(WAYS(2, 0), WAYS(2, 1), WAYS(2, 2)),
    };
    static const uint32_t cells_by_ways[2][8] = {
        UNIONS(CELLS_OF(0), CELLS_OF(1), CELLS_OF(2)),
        UNIONS(CELLS_OF(3), CELLS_OF(4), CELLS_OF(5)),
    };
    vec rows = or3(word, word >> 3, word >> 6);
    vec ways = look_up(ways_by_rows[0], rows) & look_up(ways_by_rows[1], rows >> 10)
               & look_up(ways_by_rows[2], rows >> 20);
    return word & (look_up(cells_by_ways[0], ways) | look_up(cells_by_ways[1], ways >> 3));
}
#else
INLINE vec match_rows(vec word)
{
    vec rows = or3(word, word >> 3, word >> 6) & LEFT_COLUMNS;
    vec one = rows >> 10 | rows << 20, other = rows >> 20 | rows << 10;
    vec usable = next_row(or_both(one & next_row(other), next_row(one), other)) & LEFT_COLUMNS;
    return word & or3(usable, usable << 3, usable << 6);
}
#endif

typedef struct {
    LaneSet dead;     /* a contradiction */
    LaneSet finished; /* a solution */
    LaneSet stuck;    /* no cell was solved, so it is time to branch */
    vec newly_solved; /* not zero where a cell was */
    vec pairs[BANDS], triples[BANDS]; /* the cells with two candidates, and with three */
} Outcome;

INLINE Outcome sweep(Nodes *nodes)
{
    /* A digit loses the cells that the digits before it have taken. It hears of the last one's only
     * half-way, so that the processor can work on two digits at once. */
    vec hidden[BANDS][DIGITS], taken[BANDS] = {0}, taken_earlier[BANDS] = {0};
    vec faults = splat(0), empty = splat(0);

    for (int digit = 0; digit < DIGITS; digit++) {
        vec words[BANDS];
        /* A solved cell clears its box. Matching then clears its column and its row. */
        UNROLLED for (int band = 0; band < BANDS; band++) {
            vec word = nodes->candidates[band][digit], placed = word & nodes->solved[band];
            vec guards = guards_of(placed), firsts = guards >> 9;
            faults = or_both(faults, placed, placed - firsts); /* two in a box */
            words[band] = clear_except(word & ~taken_earlier[band], guards - firsts, placed);
        }
        match_columns(words);
        /* Matching leaves a hidden single of any house alone in its box. */
        UNROLLED for (int band = 0; band < BANDS; band++) {
            vec word = nodes->candidates[band][digit] = match_rows(words[band] & ~taken[band]);
            /* Now a box is empty only if the whole word is, which borrows to the top bit. */
            vec less = word - IN_EACH_BOX(1), crowded = boxes_of(guards_of(word & less));
            empty |= less;
            hidden[band][digit] = word & ~crowded;
            taken_earlier[band] = taken[band];
            taken[band] |= hidden[band][digit];
        }
    }

    /* Count each cell's candidates, which finds the naked singles. */
    Outcome outcome;
    vec news = splat(0), open = splat(0);
    UNROLLED for (int band = 0; band < BANDS; band++) {
        vec once = splat(0), twice = once, thrice = once, more = once;
        UNROLLED for (int digit = 0; digit < DIGITS; digit++) {
            vec word = nodes->candidates[band][digit] =
                clear_except(nodes->candidates[band][digit], taken[band], hidden[band][digit]);
            more = or_both(more, thrice, word);
            thrice = or_both(thrice, twice, word);
            twice = or_both(twice, once, word);
            once |= word;
        }
        faults |= once ^ ALL_CELLS;
        news |= (once ^ twice) ^ nodes->solved[band];
        open |= twice;
        nodes->solved[band] = once ^ twice;
        outcome.pairs[band] = twice ^ thrice;
        outcome.triples[band] = thrice ^ more;
    }

    /* A full grid counts only once a whole sweep has found no fault in it. */
    outcome.dead = ALL_LANES ^ zero_lanes(faults | empty >> 31);
    LaneSet still = zero_lanes(news) & ~outcome.dead;
    outcome.finished = still & zero_lanes(open);
    outcome.stuck = still ^ outcome.finished;
    outcome.newly_solved = news;
    return outcome;
}
