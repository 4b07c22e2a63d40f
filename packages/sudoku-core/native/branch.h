/* Where to guess: in the two-candidate cell with the most unsolved peers, since a digit there rules
 * out the most. Every cell of every lane is scored at once. */

/* A number up to 31 for each cell of a band, held as a word for each binary digit. */
enum { PLANES = 5 };
typedef struct {
    vec planes[PLANES];
} Scores;

/* The compiler drops the work on planes that it can see are zero. */
INLINE Scores add(Scores a, Scores b)
{
    Scores sum;
    vec carry = splat(0);
    UNROLLED for (int plane = 0; plane < PLANES; plane++) {
        vec odd = a.planes[plane] ^ b.planes[plane];
        sum.planes[plane] = odd ^ carry;
        carry = (a.planes[plane] & b.planes[plane]) | (odd & carry);
    }
    return sum;
}

INLINE Scores count_three(vec a, vec b, vec c)
{
    return (Scores){{a ^ b ^ c, choose(a ^ b, c, a)}};
}

/* Move the result of count_three to other cells. */
#define MOVED(move, scores) ((Scores){{move((scores).planes[0]), move((scores).planes[1])}})

INLINE void count_open_peers(const vec open[BANDS], Scores peers[BANDS])
{
    Scores down[BANDS]; /* in the cell's column, within its box */
    UNROLLED for (int band = 0; band < BANDS; band++)
        down[band] = count_three(open[band], next_row(open[band]), last_row(open[band]));
    UNROLLED for (int band = 0; band < BANDS; band++) {
        Scores across = count_three(open[band], next_column(open[band]), last_column(open[band]));
        Scores row = add(MOVED(next_box, across), MOVED(last_box, across));
        Scores column = add(down[(band + 1) % BANDS], down[(band + 2) % BANDS]);
        Scores box = add(MOVED(next_column, down[band]), MOVED(last_column, down[band]));
        peers[band] = add(add(row, column), add(box, down[band]));
    }
}

/* Narrow the choice to the preferred cells, in each lane where that leaves any. */
INLINE void prefer(vec choice[BANDS], vec top, vec middle, vec bottom)
{
    vec none = where_zero(or_both(or_both(choice[0] & top, choice[1], middle), choice[2], bottom));
    choice[0] &= top | none;
    choice[1] &= middle | none;
    choice[2] &= bottom | none;
}

/* Choose one cell in each lane: of its three words, one has one bit. */
INLINE void choose_cell(const Nodes *nodes, const Outcome *outcome, vec choice[BANDS])
{
    Scores peers[BANDS];
    UNROLLED for (int band = 0; band < BANDS; band++)
        choice[band] = nodes->solved[band] ^ ALL_CELLS;
    count_open_peers(choice, peers);

    prefer(choice, outcome->pairs[0], outcome->pairs[1], outcome->pairs[2]);
    prefer(choice, outcome->triples[0], outcome->triples[1], outcome->triples[2]);
    UNROLLED for (int plane = PLANES - 1; plane >= 0; plane--)
        prefer(choice, peers[0].planes[plane], peers[1].planes[plane], peers[2].planes[plane]);

    /* A lane that is still solving cells does not guess. */
    vec wanted = where_zero(outcome->newly_solved);
    UNROLLED for (int band = 0; band < BANDS; band++) {
        choice[band] &= -choice[band] & wanted;
        wanted &= where_zero(choice[band]);
    }
}

/* Split the stuck lanes: `nodes` keeps the cell's first candidate, and `others` gets the rest. */
INLINE void branch(Nodes *nodes, const Outcome *outcome, Nodes *others)
{
    vec choice[BANDS];
    choose_cell(nodes, outcome, choice);
    UNROLLED for (int band = 0; band < BANDS; band++) {
        vec cell = choice[band], passed = splat(0); /* the cell, once past its first candidate */
        UNROLLED for (int digit = 0; digit < DIGITS; digit++) {
            vec word = nodes->candidates[band][digit];
            nodes->candidates[band][digit] = word & ~passed;
            others->candidates[band][digit] = clear_except(word, cell, passed);
            passed = or_both(passed, word, cell);
        }
        others->solved[band] = or_both(nodes->solved[band], cell, outcome->pairs[band]);
        nodes->solved[band] |= cell;
    }
    others->task = nodes->task;
}
