/* A search in every lane of an AVX2 vector, for long proofs among cages and sums.
 *
 * It deduces less than search.h and visits about twice as many positions, but each costs a seventh.
 * It has no twin in Python, so it serves only where the steps do not matter. */
#include "sweep.h"

enum {
    MOST_FILTERS = 256, /* a sweep runs them all, whether they have news or not */
    LARGEST_TOTAL = 2000,
    FEW_STRUCK = 4, /* after a sweep that struck no more, a guess does more than another sweep */
};

/* A position with so many candidates, and the digits that a guess leaves in one of its cells. */
typedef struct {
    Digits masks[SIZE * SIZE];
    int candidates, cell, digits;
} Branch;

typedef struct {
    int height;     /* of its stack */
    int candidates; /* before its last guess */
    int16_t *cost;  /* that of the guess, if it left one digit */
} Lane;

typedef struct {
    Tally tally;
    const Model *model;
    /* By cell, and then the number of candidates after the last sweep. They lie in `room`. */
    Lanes *cells, *candidates;
    char room[sizeof(Lanes) * (SIZE * SIZE + 2)];
    unsigned busy; /* a bit for each lane that has a position */
    Lane lanes[LANES];
    Costs costs;
    uint64_t far_peers[SIZE * SIZE][WORDS]; /* those that share no area with a cell */
    Digits every_digit;
    int area_count;
    Area areas[MAX_HOUSES + MOST_FILTERS];
    Branch stacks[SIZE * SIZE][LANES]; /* each guess fills a cell */
    Overlap overlaps[];
} LaneSearch;

static void sweep(LaneSearch *search)
{
    Lanes *cells = search->cells;
    for (int number = 0; number < search->area_count; number++)
        sweep_area(cells, &search->areas[number]);
    for (int cell = 0; cell < search->model->cell_count; cell++)
        for (int word = 0; word < WORDS; word++)
            FOR_EACH_BIT(place, search->far_peers[cell][word])
                cells[64 * word + place] &= ~(cells[cell] & where_single(cells[cell]));
    sweep_equations(cells, search->model);
}

/* Return, for each lane, the open cell whose costs add up to least. */
static Lanes cheapest_cells(const LaneSearch *search)
{
    Lanes least = splat(INT16_MAX), best = {0};
    for (int cell = 0; cell < search->model->cell_count; cell++) {
        Lanes mask = search->cells[cell], sum = where_single(mask) & INT16_MAX;
        for (int digit = 0; digit < search->model->size; digit++, mask >>= 1)
            sum = plus(sum, (mask & 1) * search->costs[cell][digit]);
        best = greater(best, splat(cell) & (sum < least));
        least = lesser(least, sum);
    }
    return best;
}

static void enter(LaneSearch *search, int lane, int candidates, int cell, int digits)
{
    search->cells[cell][lane] = (int16_t)digits;
    (*search->candidates)[lane] = (int16_t)candidates;
    search->lanes[lane].candidates = candidates;
    search->lanes[lane].cost = is_single(digits) ? &search->costs[cell][lowest_bit(digits)] : NULL;
    search->busy |= 1u << lane;
    search->tally.pops++;
}

/* Try a cell's dearest digit, and push the others. */
static void push_branch(LaneSearch *search, int lane, int cell)
{
    Branch *branch = &search->stacks[search->lanes[lane].height++][lane];
    search->tally.height++;
    for (int at = 0; at < search->model->cell_count; at++)
        branch->masks[at] = search->cells[at][lane];
    const int16_t *costs = search->costs[cell];
    int best = lowest_bit(branch->masks[cell]);
    FOR_EACH_BIT(digit, branch->masks[cell])
        best = costs[digit] > costs[best] ? (int)digit : best;
    branch->candidates = (*search->candidates)[lane];
    branch->cell = cell, branch->digits = branch->masks[cell] ^ 1 << best;
    enter(search, lane, branch->candidates, cell, 1 << best);
}

static void pop_branch(LaneSearch *search, int lane, int owner)
{
    const Branch *branch = &search->stacks[--search->lanes[owner].height][owner];
    search->tally.height--;
    for (int cell = 0; cell < search->model->cell_count; cell++)
        search->cells[cell][lane] = branch->masks[cell];
    enter(search, lane, branch->candidates, branch->cell, branch->digits);
}

/* Give each idle lane a branch: its own, or else one from the highest stack. */
static void share_out(LaneSearch *search)
{
    const Lane *lanes = search->lanes;
    FOR_EACH_BIT(lane, (uint16_t)~search->busy)
        if (lanes[lane].height)
            pop_branch(search, (int)lane, (int)lane);
    while (search->tally.height && (uint16_t)~search->busy) {
        int owner = 0;
        for (int other = 1; other < LANES; other++)
            owner = lanes[other].height > lanes[owner].height ? other : owner;
        pop_branch(search, lowest_bit(~search->busy), owner);
    }
}

/* After a sweep, end or divide the positions in which it found little, up to `count` solutions. */
static void judge_lanes(LaneSearch *search, int64_t count)
{
    Tally *tally = &search->tally;
    int cell_count = search->model->cell_count;
    Lanes left = {0}, scarcest = splat(1), cheapest = cheapest_cells(search);
    for (int cell = 0; cell < cell_count; cell++) {
        left += count_digits(search->cells[cell]);
        scarcest = lesser(scarcest, search->cells[cell]);
    }
    Lanes struck = *search->candidates - left;
    *search->candidates = left;
    FOR_EACH_BIT(lane, search->busy) {
        /* A full grid is a solution only once a whole sweep has passed it. */
        bool is_alive = scarcest[lane], is_full = left[lane] == cell_count;
        if (tally->count >= count || (is_alive && struck[lane] > (is_full ? 0 : FEW_STRUCK)))
            continue;
        const Lane *own = &search->lanes[lane];
        if (own->cost) {
            int cost = is_alive ? cost_of(own->candidates - left[lane]) : 1;
            *own->cost = (int16_t)((7 * *own->cost + cost) / 8);
        }
        search->busy ^= 1u << lane;
        if (is_alive && is_full) {
            tally->count++;
            for (int cell = 0; cell < cell_count; cell++)
                tally->solution[cell] = (uint8_t)(lowest_bit(search->cells[cell][lane]) + 1);
        } else if (is_alive) {
            push_branch(search, (int)lane, cheapest[lane]);
        }
    }
}

static void advance_lanes(Tally *tally, int64_t pops, int64_t count)
{
    LaneSearch *search = (LaneSearch *)tally;
    while (search->busy && tally->pops < pops && tally->count < count) {
        sweep(search);
        judge_lanes(search, count);
        share_out(search);
    }
    tally->is_over = !search->busy;
}

/* List a group's cells that another lacks, and return how many. */
static uint8_t list_outside(const Group *group, const Group *other, uint8_t *cells)
{
    uint8_t count = 0;
    for (int word = 0; word < WORDS; word++)
        FOR_EACH_BIT(place, group->bits[word] & ~other->bits[word])
            cells[count++] = (uint8_t)(64 * word + place);
    return count;
}

/* Add an area with its overlaps, which start at `next`. Return where they end. */
static Overlap *add_area(LaneSearch *search, Area area, int house_count, Overlap *next)
{
    const Group *group = area.group;
    while (area.set_count && !area.sets[area.set_count - 1])
        area.set_count--; /* the padding */
    area.overlaps = next;
    for (int number = 0; number < house_count; number++) {
        const Group *house = &search->model->houses[number];
        next->own_count = list_outside(group, house, next->cells);
        if (house != group && group->count - next->own_count > 1) {
            next->other_count = list_outside(house, group, next->cells + next->own_count);
            next++, area.overlap_count++;
        }
    }
    search->areas[search->area_count++] = area;
    for (int at = 0; at < group->count; at++)
        for (int word = 0; word < WORDS; word++)
            search->far_peers[group->cells[at]][word] &= ~group->bits[word];
    return next;
}

static Tally *start_lanes(const Model *model, const Digits *masks, Style style)
{
    int houses = model->house_count;
    size_t overlaps = (size_t)(houses + model->filter_count) * houses;
    LaneSearch *search = malloc(sizeof *search + overlaps * sizeof(Overlap));
    if (!search)
        return NULL;
    memset(search, 0, offsetof(LaneSearch, areas));
    search->model = model;
    search->cells = (Lanes *)(search->room + -(uintptr_t)search->room % sizeof(Lanes));
    search->candidates = search->cells + model->cell_count;
    *search->candidates = splat(INT16_MAX);
    search->busy = 1;
    search->every_digit = (Digits)((1u << model->size) - 1);
    for (int cell = 0; cell < model->cell_count; cell++) {
        search->cells[cell] = splat(masks[cell]);
        memcpy(search->far_peers[cell], model->cells[cell].peers, sizeof *search->far_peers);
        for (int digit = 0; digit < model->size; digit++)
            search->costs[cell][digit] = FIRST_COST;
    }
    Overlap *next = search->overlaps;
    for (int number = 0; number < houses; number++) {
        /* The overlaps of rows and columns cost more than they find. */
        Area house = {&model->houses[number], &search->every_digit, 1};
        next = add_area(search, house, number < 2 * model->size ? 0 : houses, next);
    }
    for (int number = 0; number < model->filter_count; number++) {
        const Filter *own = &model->filters[number];
        if (own->kind == CAGE)
            next = add_area(search, (Area){&own->group, own->cage.sets, own->cage.set_count},
                            houses, next);
    }
    return &search->tally;
}

bool suits_lanes(const Model *model)
{
    bool suits = model->filter_count <= MOST_FILTERS;
    for (int cell = 0; cell < model->cell_count; cell++)
        suits &= !model->cells[cell].arc_count;
    for (int number = 0; number < model->filter_count; number++) {
        const Filter *own = &model->filters[number];
        suits &= own->kind == CAGE || (own->kind == EQUATION && own->equation.is_unit &&
                                       abs(own->equation.total) <= LARGEST_TOTAL);
    }
    return suits;
}

const Searcher lane_searcher = {start_lanes, advance_lanes};
