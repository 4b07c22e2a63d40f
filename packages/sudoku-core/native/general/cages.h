/* The filter for cages. solving/engines/general_python.py has its twin. */

/* Keep the sets that the cells can still make, and the digits that are in one of those. */
static bool filter_cage(Board *board, const Group *group, const Cage *cage)
{
    Digits any = 0, placed = 0, in_one[SET_BLOCK] = {0}, not_in_one[SET_BLOCK] = {0};
    /* A block of sets is one vector, and nothing here branches on them. */
    for (const Digits *sets = cage->sets; sets < cage->sets + cage->set_count; sets += SET_BLOCK) {
        Digits dead[SET_BLOCK] = {0};
        ROLLED for (int at = 0; at < group->count; at++) {
            Digits mask = board->now.masks[group->cells[at]];
            any |= mask, placed |= mask & (0 - (Digits)is_single(mask));
            ROLLED for (int lane = 0; lane < SET_BLOCK; lane++)
                dead[lane] |= (Digits)(sets[lane] & mask) ? 0 : 0xFFFF;
        }
        ROLLED for (int lane = 0; lane < SET_BLOCK; lane++) {
            Digits alive = (Digits)(dead[lane] | (sets[lane] & ~any)) ? 0 : 0xFFFF;
            in_one[lane] |= sets[lane] & alive;
            not_in_one[lane] |= ~sets[lane] & alive;
        }
    }
    Digits possible = 0, optional = 0;
    ROLLED for (int lane = 0; lane < SET_BLOCK; lane++)
        possible |= in_one[lane], optional |= not_in_one[lane];
    if (!possible)
        return false;
    if (any & ~possible)
        for (int at = 0; at < group->count; at++)
            if (!keep(board, group->cells[at], possible))
                return false;
    FOR_EACH_BIT(digit, possible & ~optional & ~placed)
        if (may_help(board, group, (unsigned)digit) && !need(board, group, (unsigned)digit))
            return false;
    return true;
}
