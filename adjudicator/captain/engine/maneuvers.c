/* Searches whole maneuvers: it drafts a few, and improves them by moving one character or swapping two. */
#include "battle.h"

/* The cost of each character that a maneuver leaves outside, where a win is worth 1. */
#define STRANDED 10
#define MOST_DRAFTS (3 + MOST_PIECES)

typedef struct {
    int hexes[MOST_PIECES];
    float worth;
} Draft;

typedef struct {
    const Field *field;
    Draft start;
    bool is_deploying;
    uint32_t fixed;                /* the hexes of all who cannot move */
    uint32_t choices[MOST_PIECES]; /* where each could end if the other movers made way */
    int mover_count, movers[MOST_PIECES];
    int effort; /* how many more positions may be judged */
} Search;

static uint32_t reach(const Search *search, int i, uint32_t occupied) {
    if (search->is_deploying) return search->field->ground->walled & ~occupied;
    return reach_of(&search->field->fighters[OURS][i], occupied);
}

/* Finds an order in which the movers can get to a draft's hexes, from the last step backwards.
 * Returns the number of steps, or NONE if there is no such order. */
static int find_order(const Search *search, const Draft *draft, int *steps) {
    const int *start = search->start.hexes, *hexes = draft->hexes;
    uint32_t occupied = search->fixed;
    int count = 0;
    for (int m = 0; m < search->mover_count; m++) {
        int i = search->movers[m];
        occupied |= bit(hexes[i]);
        if (hexes[i] != start[i]) steps[count++] = i;
    }
    for (int waiting = count, n; waiting; waiting--) {
        for (n = waiting - 1; n >= 0; n--) {
            uint32_t others = occupied & ~bit(hexes[steps[n]]);
            if (!(others & bit(start[steps[n]])) && reach(search, steps[n], others) & bit(hexes[steps[n]]))
                break;
        }
        if (n < 0) return NONE;
        int last = steps[n];
        occupied = (occupied & ~bit(hexes[last])) | bit(start[last]);
        steps[n] = steps[waiting - 1], steps[waiting - 1] = last;
    }
    return count;
}

static bool can_be_walked(const Search *search, const Draft *draft) {
    int steps[MOST_PIECES];
    return find_order(search, draft, steps) != NONE;
}

static void judge(Search *search, Draft *draft) {
    const Field *field = search->field;
    Outputs outcome = outcome_of(field, draft->hexes);
    search->effort--;
    draft->worth = 0;
    for (int n = 0; n < OUTPUTS; n++) draft->worth += field->stakes.of[n] * outcome.of[n];
    for (int i = 0; i < field->count[OURS]; i++)
        if (draft->hexes[i] == OUTSIDE) draft->worth -= STRANDED * (1 + field->fighters[OURS][i].weight);
}

static int holder(const Search *search, const Draft *draft, int hex) {
    for (int i = 0; i < search->field->count[OURS]; i++)
        if (draft->hexes[i] == hex) return i;
    return NONE;
}

/* Puts a character on a hex. A friend there takes its place, or any free hex if the character was outside. */
static bool change(const Search *search, Draft *draft, int i, int hex) {
    int friend = holder(search, draft, hex), left = draft->hexes[i];
    draft->hexes[i] = hex;
    if (friend == NONE || friend == i) return friend == NONE;
    if (left != OUTSIDE) return draft->hexes[friend] = left, search->choices[friend] & bit(left);
    EACH_HEX(other, search->choices[friend]) {
        Draft tried = *draft;
        tried.hexes[friend] = other;
        if (holder(search, draft, other) == NONE && can_be_walked(search, &tried))
            return *draft = tried, true;
    }
    return false;
}

/* What a character would deal and take on a hex, wherever the others stand. */
static float appeal(const Field *field, int i, int hex) {
    const Fighter *x = &field->fighters[OURS][i];
    float dealt = 0, place = x->footwork->footing[hex] -
                             (field->is_attacking ? x->gaps[hex] : field->way_home[hex] / 2.f);
    int taken = 4 * drift(x, hex);
    for (int j = 0; j < field->count[THEIRS]; j++) {
        const Fighter *y = &field->fighters[THEIRS][j];
        dealt = larger(dealt, y->weight * harm(y, field->strikes[i][hex][j] + field->shots[i][hex][j]));
        taken += field->suffered[i][hex][j];
    }
    return dealt - x->weight * harm(x, taken / 2) / 2 + place * x->worth / field->strength[OURS] / 10;
}

/* Puts a character on the hex that appeals most, and among the `wanted` if it can. */
static void place(const Search *search, Draft *draft, int i, uint32_t wanted) {
    for (uint32_t untried = search->choices[i]; untried;) {
        float most = -1e9f;
        int best = __builtin_ctz(untried);
        EACH_HEX(hex, untried) {
            int friend = holder(search, draft, hex);
            float worth = appeal(search->field, i, hex) + 10 * !!(wanted & bit(hex)) -
                          100 * (friend != NONE && friend != i);
            if (worth > most) most = worth, best = hex;
        }
        Draft tried = *draft;
        if (best == draft->hexes[i] || (most < -50 && draft->hexes[i] != OUTSIDE)) return;
        if (change(search, &tried, i, best) && can_be_walked(search, &tried)) {
            *draft = tried;
            return;
        }
        untried &= ~bit(best);
    }
}

static Draft charging(const Search *search, Draft draft, bool with_titan, uint32_t wanted) {
    for (int m = 0; m < search->mover_count; m++)
        if (with_titan || search->movers[m] != search->field->titan[OURS])
            place(search, &draft, search->movers[m], wanted);
    return draft;
}

/* Holding back, charging, and ganging up on each enemy. Returns how many. */
static int write_drafts(const Search *search, Draft *drafts) {
    const Field *field = search->field;
    const uint32_t *contact = field->ground->contact;
    uint32_t engaged = 0;
    int count = 1;
    EACH_HEX(hex, field->enemies) engaged |= contact[hex];
    drafts[0] = search->start;
    for (int m = 0; m < search->mover_count; m++)
        if (drafts->hexes[search->movers[m]] == OUTSIDE) place(search, drafts, search->movers[m], ~engaged);
    drafts[count++] = charging(search, drafts[0], false, 0);
    drafts[count++] = charging(search, drafts[0], true, 0);
    for (int j = 0; j < field->count[THEIRS]; j++) {
        int hex = field->fighters[THEIRS][j].piece.hex;
        if (hex != OUTSIDE)
            drafts[count++] = charging(search, drafts[0], j == field->titan[THEIRS], contact[hex]);
    }
    return count;
}

/* Hill climbing. The Titan, and a character that is still outside, are tried whatever effort is left. */
static void improve(Search *search, Draft *draft) {
    int count = search->mover_count;
    for (int m = 1, settled = 0; settled < count && m <= 4 * count; m++, settled++) {
        int i = search->movers[m % count];
        bool is_urgent = draft->hexes[i] == OUTSIDE || (i == search->field->titan[OURS] && m <= count);
        Draft before = *draft;
        EACH_HEX(hex, search->effort > 0 || is_urgent ? search->choices[i] : 0) {
            Draft tried = before;
            if (!change(search, &tried, i, hex) || !can_be_walked(search, &tried)) continue;
            judge(search, &tried);
            if (tried.worth > draft->worth + 1e-6f) *draft = tried, settled = 0;
        }
    }
}

static void shake(const Search *search, Draft *draft, Random *random) {
    for (int tries = 0; tries < 20; tries++) {
        Draft tried = *draft;
        int i = search->movers[below(random, search->mover_count)], hex = below(random, HEXES);
        if (search->choices[i] & bit(hex) && change(search, &tried, i, hex) &&
            can_be_walked(search, &tried)) {
            *draft = tried;
            return;
        }
    }
}

static Search begin_search(const Field *field, int effort) {
    Search search = {field, .is_deploying = field->ground->walled && field->half == 1,
                     .fixed = field->enemies, .effort = effort};
    float ranks[MOST_PIECES];
    for (int i = 0; i < field->count[OURS]; i++) {
        const Fighter *x = &field->fighters[OURS][i];
        search.start.hexes[i] = x->piece.hex;
        if (x->piece.moved || field->ground->contact[x->piece.hex] & field->enemies) {
            search.fixed |= bit(x->piece.hex);
            continue;
        }
        /* The Titan chooses first, and then the slow, who have the fewest hexes to choose from. */
        float rank = i == field->titan[OURS] ? -1 : x->kind->skill - x->weight;
        int at = search.mover_count++;
        for (; at && ranks[at - 1] > rank; at--)
            ranks[at] = ranks[at - 1], search.movers[at] = search.movers[at - 1];
        ranks[at] = rank, search.movers[at] = i;
    }
    for (int m = 0; m < search.mover_count; m++) {
        int i = search.movers[m];
        search.choices[i] = reach(&search, i, search.fixed) | bit(search.start.hexes[i]);
    }
    return search;
}

/* Improves each different draft while the effort lasts, the best first. What is left goes into shaking the
 * best, and improving it again. */
static Draft best_draft(Search *search) {
    Draft drafts[MOST_DRAFTS], best = {.worth = -1e9f};
    int count = write_drafts(search, drafts);
    for (int n = 0; n < count; n++) {
        Draft draft = drafts[n];
        int at = n;
        judge(search, &draft);
        for (; at && drafts[at - 1].worth < draft.worth; at--) drafts[at] = drafts[at - 1];
        drafts[at] = draft;
    }
    for (int n = 0; n < count && (!n || search->effort > 0); n++) {
        if (n && drafts[n].worth == drafts[n - 1].worth) continue;
        Draft draft = drafts[n];
        improve(search, &draft);
        if (!n || draft.worth > best.worth) best = draft;
    }
    Random random = 0;
    for (int failures = 0; search->effort > 0 && failures < 3 * (search->mover_count - 1); failures++) {
        Draft draft = best;
        for (int n = 0; n < 3; n++) shake(search, &draft, &random);
        judge(search, &draft);
        improve(search, &draft);
        if (draft.worth > best.worth + 1e-6f) best = draft, failures = 0;
    }
    return best;
}

Maneuver search_maneuver(const Field *field, int effort, Random *astray) {
    Search search = begin_search(field, effort);
    Draft best = search.mover_count ? best_draft(&search) : search.start;
    Maneuver maneuver;
    memcpy(maneuver.outcome, outcome_of(field, best.hexes).of, sizeof maneuver.outcome);
    if (astray && search.mover_count) shake(&search, &best, astray);
    memcpy(maneuver.hexes, best.hexes, sizeof maneuver.hexes);
    maneuver.step_count = find_order(&search, &best, maneuver.steps);
    return maneuver;
}

Maneuver best_maneuver(const Rules *rules, const Networks *networks, const Battle *battle, Stakes stakes,
                       int effort) {
    Field field;
    set_field(&field, rules, networks, battle, stakes);
    return search_maneuver(&field, effort, NULL);
}
