/* Simulates what follows a whole maneuver: the strikes, the enemy's reply, and the next strikes.
 * It need only be roughly right, since the network learns what its outcomes are worth. */
#include "battle.h"

/* The share of a strike that an enemy's shot is taken to be, from a hex that is not known. */
#define SHOT_SHARE 0.35f
/* The chance that a Titan which is wounded almost to death is slain later. */
#define LINGERING 0.4f

/* By striker and target, in sixths. */
typedef uint8_t Aims[MOST_PIECES][MOST_PIECES];

/* Adds each striker's hits to the target that they harm most. Strikers with one target go first. */
static void strike(const Field *field, int who, Aims aims, const float *alive, int *hits) {
    int targets[MOST_PIECES] = {0};
    for (int i = 0; i < field->count[who]; i++) {
        int last = 0;
        for (int j = 0; j < field->count[!who]; j++)
            if (aims[i][j]) targets[i]++, last = j;
        if (targets[i] == 1) hits[last] += aims[i][last] * (alive ? alive[i] : 1);
    }
    for (int i = 0; i < field->count[who]; i++) {
        float most = -1;
        int chosen = 0, added = 0;
        for (int j = 0; targets[i] > 1 && j < field->count[!who]; j++) {
            if (!aims[i][j]) continue;
            const Fighter *y = &field->fighters[!who][j];
            int sixths = aims[i][j] * (alive ? alive[i] : 1);
            float gain = y->weight * (harm(y, hits[j] + sixths) - harm(y, hits[j]));
            if (gain > most) most = gain, chosen = j, added = sixths;
        }
        hits[chosen] += added;
    }
}

static void find_free_enemies(const Field *field, Simulation *s) {
    uint32_t blocked = 0;
    for (int i = 0; i < field->count[OURS]; i++)
        if (s->alive[OURS][i] > 0.8f) blocked |= bit(s->hexes[i]);
    for (int j = 0; j < field->count[THEIRS]; j++) {
        int hex = field->fighters[THEIRS][j].piece.hex;
        s->free[j] = s->alive[THEIRS][j];
        for (int i = 0; i < field->count[OURS]; i++)
            if (field->ground->contact[hex] & bit(s->hexes[i])) s->free[j] *= 1 - s->alive[OURS][i];
        if (s->free[j] <= 0.1f) s->free[j] = 0, blocked |= s->alive[THEIRS][j] > 0.8f ? bit(hex) : 0;
    }
    for (int j = 0; j < field->count[THEIRS]; j++)
        if (s->free[j]) s->reach[j] = reach_of(&field->fighters[THEIRS][j], blocked);
}

/* The chance that our Titan is slain, if the enemy thinks of nothing else. */
static float titan_risk(const Field *field, const Simulation *s, int i) {
    const Fighter *titan = &field->fighters[OURS][i];
    int hex = s->hexes[i];
    uint32_t gaps = field->ground->contact[hex];
    float empty[HEXES + 1], hits = 2 * drift(titan, hex);
    EACH_HEX(spot, gaps) empty[spot] = 1;
    for (int k = 0; k < field->count[OURS]; k++) empty[s->hexes[k]] = 1 - s->alive[OURS][k];
    for (int j = 0; j < field->count[THEIRS]; j++) {
        empty[field->fighters[THEIRS][j].piece.hex] = s->free[j] ? 1 : 1 - s->alive[THEIRS][j];
        hits += field->suffered[i][hex][j] * (1 + (field->half < LAST_HALF) * sqrtf(s->alive[THEIRS][j]));
    }
    for (int j = 0; j < field->count[THEIRS]; j++) {
        if (!s->free[j]) continue;
        const Fighter *y = &field->fighters[THEIRS][j];
        float most = 0;
        int chosen = OUTSIDE;
        EACH_HEX(spot, gaps & s->reach[j]) {
            float sixths = strike_sixths(field, y, spot, titan, hex) * sqrtf(empty[spot] * s->free[j]);
            if (sixths > most) most = sixths, chosen = spot;
        }
        gaps &= ~bit(chosen);
        hits += most > 0 ? most : 6 * y->kind->magic;
    }
    float wounded = smaller(1, 1 - (titan->piece.life - hits / 6) / titan->piece.power);
    return 1 - (1 - death(titan, hits)) * (1 - LINGERING * wounded * wounded);
}

/* Adds an enemy's best strike or shot to the hits that we take. Returns the hex where it closes in. */
static int charge(const Field *field, Simulation *s, int j, uint32_t reach, uint32_t idle) {
    const Fighter *y = &field->fighters[THEIRS][j];
    const uint32_t *contact = field->ground->contact;
    /* An attacker has to close in, even at a loss. */
    float most = -y->deterrence * (field->is_attacking ? 0.3f : 1);
    int victim = NONE, added = 0, chosen = OUTSIDE, *taken = s->both[OURS];
    for (int i = 0; i < field->count[OURS]; i++) {
        const Fighter *x = &field->fighters[OURS][i];
        int hex = s->hexes[i];
        if (!(s->survivors & bit(hex))) continue;
        EACH_HEX(spot, reach & contact[hex]) {
            int sixths = strike_sixths(field, y, spot, x, hex) * s->free[j];
            float guards = count_bits(contact[spot] & idle) + drift(y, spot) / 12.f;
            float gain =
                x->weight * (harm(x, taken[i] + sixths) - harm(x, taken[i])) - y->deterrence * guards;
            if (gain > most) most = gain, victim = i, added = sixths, chosen = spot;
        }
        if (y->kind->shoots && (y->kind->magic || !x->kind->is_lord) &&
            reach & field->ground->in_range[y->kind->skill][hex]) {
            int sixths = open_ground_sixths(y, x) * s->free[j] * SHOT_SHARE;
            float gain = x->weight * (harm(x, taken[i] + sixths) - harm(x, taken[i]));
            if (gain > most) most = gain, victim = i, added = sixths, chosen = OUTSIDE;
        }
    }
    if (victim != NONE) taken[victim] += added;
    return chosen;
}

/* Each free enemy moves to where it does most harm at least risk. Then both sides strike. */
static void reply(const Field *field, Simulation *s, Aims facing) {
    Aims aims;
    uint32_t idle = s->survivors, used = s->survivors;
    for (int i = 0; i < field->count[OURS]; i++) {
        s->both[OURS][i] += drift(&field->fighters[OURS][i], s->hexes[i]);
        for (int j = 0; j < field->count[THEIRS]; j++)
            if ((aims[i][j] = field->strikes[i][s->hexes[i]][j]) && s->alive[THEIRS][j] > 0.5f)
                idle &= ~bit(s->hexes[i]);
    }
    strike(field, THEIRS, facing, s->alive[THEIRS], s->both[OURS]);
    for (int j = 0; j < field->count[THEIRS]; j++) {
        const Fighter *y = &field->fighters[THEIRS][j];
        int spot = s->free[j] < 0.3f ? OUTSIDE : charge(field, s, j, s->reach[j] & ~used, idle);
        s->both[THEIRS][j] += drift(y, spot == OUTSIDE ? y->piece.hex : spot);
        if (spot == OUTSIDE) continue;
        used |= bit(spot), idle &= ~field->ground->contact[spot];
        for (int i = 0; i < field->count[OURS]; i++)
            if (s->survivors & bit(s->hexes[i]) & field->ground->contact[spot])
                aims[i][j] =
                    strike_sixths(field, &field->fighters[OURS][i], s->hexes[i], y, spot) * s->free[j];
    }
    strike(field, OURS, aims, s->alive[OURS], s->both[THEIRS]);
}

void simulate(const Field *field, const int *hexes, Simulation *s) {
    Aims aims, facing;
    *s = (Simulation){hexes};
    for (int i = 0; i < field->count[OURS]; i++) s->own |= bit(hexes[i]);
    for (int j = 0; j < field->count[THEIRS]; j++)
        s->first[THEIRS][j] = drift(&field->fighters[THEIRS][j], field->fighters[THEIRS][j].piece.hex);
    for (int i = 0; i < field->count[OURS]; i++) {
        const Fighter *x = &field->fighters[OURS][i];
        s->first[OURS][i] = drift(x, hexes[i]);
        for (int j = 0; j < field->count[THEIRS]; j++) {
            int shot = field->shots[i][hexes[i]][j], at = field->fighters[THEIRS][j].piece.hex;
            if (shot && !is_in_sight(field->ground, x->kind, hexes[i], at, s->own | field->enemies)) shot = 0;
            aims[i][j] = shot + field->strikes[i][hexes[i]][j],
            facing[j][i] = field->suffered[i][hexes[i]][j];
            s->shots[i] = at_least(s->shots[i], shot);
        }
    }
    strike(field, OURS, aims, NULL, s->first[THEIRS]);
    strike(field, THEIRS, facing, NULL, s->first[OURS]);
    for (int who = OURS; who <= THEIRS; who++)
        for (int i = 0; i < field->count[who]; i++) {
            s->alive[who][i] = 1 - death(&field->fighters[who][i], s->first[who][i]);
            if (who == OURS && s->alive[who][i] > 0.3f) s->survivors |= bit(hexes[i]);
        }
    memcpy(s->both, s->first, sizeof s->both);
    if (field->half < LAST_HALF) find_free_enemies(field, s);
    if (field->titan[OURS] != NONE) s->titan_risk = titan_risk(field, s, field->titan[OURS]);
    if (field->half < LAST_HALF) reply(field, s, facing);
}
