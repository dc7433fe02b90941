/* Sets up a battle for the search: each character's worth, and what it could strike from each hex. */
#include "battle.h"
#include "masterboard.h"

/* The share of its worth that a character keeps until it is slain, since the wounded strike as hard. */
#define LAST_HIT 0.4f
/* Added to both sides' strength, so that the last character is not everything. */
#define RESERVE 10
#define TITAN_AS_TARGET 0.5f

/* A logistic curve stands in for the sum of the dice. */
static float death_chance(int life, int sixths) {
    return sixths ? logistic(1.7f * (sixths / 6.f - life + 0.5f) / sqrtf(sixths / 12.f)) : 0;
}

static float health(int power, int life) { return LAST_HIT + (1 - LAST_HIT) * life / power; }

static float harm_given(int power, int life, int sixths, float slain) {
    float wounds = smaller(sixths / 6.f * (1 - slain / 3), life - 1);
    return slain * health(power, life) + (1 - slain) * (1 - LAST_HIT) * wounds / power;
}

/* The share of a character's unwounded worth that strikes with this mean take. */
float harm_of(int power, int life, int sixths) {
    return harm_given(power, life, sixths, death_chance(life, sixths));
}

float worth_of(const Rules *rules, const Ground *ground, int index, int power) {
    const Kind *kind = &rules->kinds[index];
    int gifts = kind->flies + kind->shoots + ground->footwork[index]->is_native + 2 * (index == rules->titan);
    return power * kind->skill * (0.7f + 0.075f * kind->skill) * (1 + 0.15f * gifts);
}

int reinforcement_for(const Rules *rules, const Battle *battle) {
    uint8_t held[MOST_PIECES];
    int recruits[MOST_OFFERED], best = NONE;
    for (int i = 0; i < battle->count[DEFENDER]; i++) held[i] = battle->pieces[DEFENDER][i].kind;
    const Terrain *terrain = &rules->terrains[battle->ground->terrain];
    for (int n = recruits_for(terrain, held, battle->count[DEFENDER], recruits); n--;)
        best = at_least(best, recruits[n]);
    return best;
}

uint32_t reach_of(const Fighter *fighter, uint32_t occupied) {
    const Footwork *footwork = fighter->footwork;
    if (fighter->kind->flies) return footwork->flights[fighter->origin] & ~occupied;
    /* The hexes that are first reached with each number of points. */
    uint32_t spent[MOST_SKILL + 3] = {0, footwork->easy[fighter->origin], footwork->hard[fighter->origin]};
    uint32_t ends = 0;
    for (int points = 1, skill = fighter->kind->skill; points <= skill; points++) {
        uint32_t fresh = spent[points] & ~occupied & ~ends;
        ends |= fresh;
        if (points < skill)
            EACH_HEX(hex, fresh)
                spent[points + 1] |= footwork->easy[hex], spent[points + 2] |= footwork->hard[hex];
    }
    return ends;
}

/* The steps from each hex to the nearest goal, over the `open` hexes. */
static void count_steps(const Ground *ground, uint32_t goals, uint32_t open, uint8_t *steps) {
    memset(steps, goals ? 9 : 0, HEXES);
    steps[OUTSIDE] = 0;
    for (uint32_t seen = goals, distance = 0; goals; seen |= goals, distance++) {
        uint32_t next = 0;
        EACH_HEX(hex, goals) steps[hex] = distance, next |= ground->contact[hex];
        goals = next & open & ~seen;
    }
}

static void set_side(Field *field, const Rules *rules, const Battle *battle, int who, int side) {
    field->count[who] = battle->count[side], field->titan[who] = NONE, field->strength[who] = RESERVE;
    for (int i = 0; i < battle->count[side]; i++) {
        Fighter *x = &field->fighters[who][i];
        Piece piece = x->piece = battle->pieces[side][i];
        x->kind = &rules->kinds[piece.kind], x->footwork = battle->ground->footwork[piece.kind];
        x->origin = piece.hex == OUTSIDE ? OUTSIDE + 2 * battle->entry + side : piece.hex;
        x->worth = worth_of(rules, battle->ground, piece.kind, piece.power);
        x->most_sixths = at_most(MOST_SIXTHS - 1, 12 * piece.life + 48);
        for (int n = 0; n <= x->most_sixths; n++) {
            x->death[n] = death_chance(piece.life, n);
            x->harm[n] = harm_given(piece.power, piece.life, n, x->death[n]);
        }
        field->strength[who] += x->worth * health(piece.power, piece.life);
        if (piece.kind == rules->titan) field->titan[who] = i;
        if (who == THEIRS) field->enemies |= bit(piece.hex);
    }
    for (int i = 0; i < battle->count[side]; i++) {
        Fighter *x = &field->fighters[who][i];
        x->weight = x->worth / field->strength[who] + TITAN_AS_TARGET * (i == field->titan[who]);
    }
}

static void set_blows(Field *field, int i, int j) {
    const Fighter *x = &field->fighters[OURS][i], *y = &field->fighters[THEIRS][j];
    const Blows *shots = field->ground->shots[x->piece.kind][y->piece.kind];
    for (int hex = 0; hex <= OUTSIDE; hex++) {
        bool is_engaged = field->ground->contact[hex] & field->enemies;
        field->strikes[i][hex][j] = strike_sixths(field, x, hex, y, y->piece.hex);
        field->suffered[i][hex][j] = strike_sixths(field, y, y->piece.hex, x, hex);
        field->shots[i][hex][j] = is_engaged ? 0 : sixths_of(shots, x->piece.power / 2, hex, y->piece.hex);
    }
}

static float newcomers_worth(const Rules *rules, int kind) {
    return kind == NONE ? 0 : rules->kinds[kind].value;
}

void set_field(Field *field, const Rules *rules, const Networks *networks, const Battle *battle,
               Stakes stakes) {
    const Ground *ground = field->ground = battle->ground;
    int side = active_side(battle);
    field->network = &networks->maneuver[side], field->stakes = stakes,
    field->is_attacking = side == ATTACKER;
    field->half = battle->half, field->round = (battle->half + 1) / 2, field->enemies = 0, field->rate = 1;
    set_side(field, rules, battle, OURS, side);
    set_side(field, rules, battle, THEIRS, !side);
    field->summons = newcomers_worth(rules, battle->summons);
    field->reinforcement = field->round < 4 ? newcomers_worth(rules, reinforcement_for(rules, battle)) : 0;
    count_steps(ground, bit(ground->home[battle->entry]), ~0u, field->way_home);
    for (int j = 0; j < field->count[THEIRS]; j++) field->fighters[THEIRS][j].deterrence = 0;
    for (int i = 0; i < field->count[OURS]; i++) {
        Fighter *x = &field->fighters[OURS][i];
        count_steps(ground, field->enemies, x->kind->flies ? ~0u : x->footwork->standing, x->gaps);
        for (int j = 0; j < field->count[THEIRS]; j++) {
            Fighter *y = &field->fighters[THEIRS][j];
            set_blows(field, i, j);
            y->deterrence += y->weight * harm(y, open_ground_sixths(x, y)) / field->count[OURS] / 2;
            int sixths = side == ATTACKER ? open_ground_sixths(x, y) : open_ground_sixths(y, x);
            field->rate += (float)sixths / battle->count[DEFENDER];
        }
    }
}
