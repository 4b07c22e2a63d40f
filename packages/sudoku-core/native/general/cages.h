/* The filter for cages. engines/general_python.py has its twin. */

/* Keep the sets that the cells can still make, and the digits that are in one of those. */
static bool filter_cage(Board *board, const Group *group, const Cage *cage)
{
    Digits masks[MAX_SIZE], any = 0, placed = 0;
    for (int at = 0; at < group->count; at++) {
        any |= masks[at] = board->now.masks[group->cells[at]];
        placed |= is_single(masks[at]) ? masks[at] : 0;
    }
    /* A block of sets is one vector, and nothing here branches on them. */
    Digits in_one[SET_BLOCK] = {0}, not_in_one[SET_BLOCK] = {0};
    for (const Digits *sets = cage->sets; sets < cage->sets + cage->set_count; sets += SET_BLOCK) {
        Digits alive[SET_BLOCK];
        for (int lane = 0; lane < SET_BLOCK; lane++)
            alive[lane] = (Digits)(sets[lane] & ~any) ? 0 : 0xFFFF;
        for (int at = 0; at < group->count; at++)
            ROLLED for (int lane = 0; lane < SET_BLOCK; lane++)
                alive[lane] &= (Digits)(sets[lane] & masks[at]) ? 0xFFFF : 0;
        ROLLED for (int lane = 0; lane < SET_BLOCK; lane++) {
            in_one[lane] |= sets[lane] & alive[lane];
            not_in_one[lane] |= ~sets[lane] & alive[lane];
        }
    }
    Digits possible = 0, optional = 0;
    ROLLED for (int lane = 0; lane < SET_BLOCK; lane++)
        possible |= in_one[lane], optional |= not_in_one[lane];
    if (any & ~possible)
        for (int at = 0; at < group->count; at++)
            if (!keep(board, group->cells[at], possible))
                return false;
    FOR_EACH_BIT(digit, possible & ~optional & ~placed)
        if (may_help(board, group, (unsigned)digit) && !need(board, group, (unsigned)digit))
            return false;
    return true;
}
