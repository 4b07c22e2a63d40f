/* The filter for automata. engines/general_python.py has its twin, and says how it works. */

enum { REMEMBERED = 6 }; /* the subsets of so many digits fill a word */

/* What reading a digit does to a word of subsets: those that lack it move up by some bits. */
typedef struct {
    uint64_t lacking;
    int shift;
} Move;

static void plan_moves(const Board *board, const Group *group, bool remembers, Move *moves)
{
    static const uint64_t LACKING[REMEMBERED] = {0x5555555555555555, 0x3333333333333333,
                                                 0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                                 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    uint32_t open = 0;
    for (int at = 0; remembers && at < group->count; at++) {
        uint32_t mask = board->now.masks[group->cells[at]];
        open |= is_single(mask) ? 0 : mask;
    }
    for (int digit = 0, rank = 0; digit < board->model->size; digit++) {
        bool is_remembered = open >> digit & 1 && rank < REMEMBERED;
        moves[digit] = is_remembered ? (Move){LACKING[rank], 1 << rank} : (Move){~0ull, 0};
        rank += is_remembered;
    }
}

static bool filter_machine(Board *board, const Group *group, const Machine *machine)
{
    Move moves[MAX_SIZE];
    plan_moves(board, group, machine->remembers, moves);
    /* A layer has a word for state -1, and then one for each state. */
    int size = board->model->size, states = machine->state_count, width = states + 1;
    memset(board->layers, 0, sizeof *board->layers * width * (group->count + 1));
    uint64_t *layer = board->layers + 1;
    layer[0] = 1;
    for (int at = 0; at < group->count; at++, layer += width) {
        uint32_t mask = board->now.masks[group->cells[at]];
        for (int state = 0; state < states; state++) {
            const int *next = machine->transitions + state * size;
            uint64_t own = layer[state];
            FOR_EACH_BIT(digit, own ? mask : 0)
                layer[width + next[digit]] |= (own & moves[digit].lacking) << moves[digit].shift;
        }
    }
    for (int state = 0; state < states; state++)
        layer[state] = machine->accepting[state] ? layer[state] : 0;
    for (int at = group->count; at--;) {
        layer[-1] = 0;
        layer -= width;
        uint32_t mask = board->now.masks[group->cells[at]], possible = 0;
        for (int state = 0; state < states; state++) {
            const int *next = machine->transitions + state * size;
            uint64_t own = layer[state], alive = 0;
            FOR_EACH_BIT(digit, own ? mask : 0) {
                uint64_t later = layer[width + next[digit]] >> moves[digit].shift;
                uint64_t through = own & moves[digit].lacking & later;
                alive |= through;
                possible |= (uint32_t)(through != 0) << digit;
            }
            layer[state] = alive;
        }
        if (!keep(board, group->cells[at], possible))
            return false;
    }
    return true;
}
