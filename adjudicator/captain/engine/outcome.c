/* How a battle is likely to end after a maneuver: the features of its simulation, and their network.
 *
 * The factors only bring each feature near the range from -1 to 1. Changing a feature means training again.
 */
#include "battle.h"

#define OWN_FEATURES 5
#define SIDE_FEATURES 6

/* For our character: its sides that are open to attack, the hits of all who could close in, its shot, its
 * distance from the enemy, and the chance that it can move in its next maneuver. */
static void our_prospects(const Field *field, const Simulation *s, int i, float *features) {
    const Fighter *x = &field->fighters[OURS][i];
    uint32_t near = field->ground->contact[s->hexes[i]], sides = 0;
    float threat = 0, free = 1;
    for (int j = 0; j < field->count[THEIRS]; j++) {
        const Fighter *y = &field->fighters[THEIRS][j];
        uint32_t spots = s->free[j] > 0.3f ? s->reach[j] & near & ~s->survivors : 0;
        if (near & bit(y->piece.hex)) free *= 1 - s->alive[THEIRS][j];
        if (spots) sides |= spots, threat += open_ground_sixths(y, x);
    }
    SET_FEATURES(features, OWN_FEATURES,
        count_bits(sides) / 2.f, smaller(3, threat / 12 / x->piece.life), s->shots[i] / 6.f,
        at_most(5, x->gaps[s->hexes[i]]) / 2.f - 1, free);
}

/* For an enemy: where it could close in, whether that is beside our Titan, and whether it is there already.
 */
static void their_prospects(const Field *field, const Simulation *s, int j, uint32_t beside,
                            float *features) {
    uint32_t by_titan = field->titan[OURS] == NONE ? 0 : field->ground->contact[s->hexes[field->titan[OURS]]];
    uint32_t spots = s->reach[j] & beside & ~s->survivors;
    SET_FEATURES(features, OWN_FEATURES,
        count_bits(spots) / 4.f, spots > 0, (spots & by_titan) > 0,
        (by_titan & bit(field->fighters[THEIRS][j].piece.hex)) > 0, s->free[j]);
}

static void fighter_features(const Field *field, const Simulation *s, int who, int i, uint32_t beside,
                             float *features) {
    const Fighter *x = &field->fighters[who][i];
    int hex = who == OURS ? s->hexes[i] : x->piece.hex, first = s->first[who][i], both = s->both[who][i];
    uint32_t near = field->ground->contact[hex], sides[2] = {s->own, field->enemies};
    SET_FEATURES(features, FIGHTER_FEATURES - OWN_FEATURES,
        1, at_most(x->piece.power, 24) / 4.f - 1.5f, x->kind->skill - 3, x->kind->flies, x->kind->shoots,
        i == field->titan[who], x->footwork->is_native, 1 - (float)x->piece.life / x->piece.power,
        hex == OUTSIDE ? 0 : x->footwork->footing[hex], hex == OUTSIDE, at_most(6, field->way_home[hex]) / 2.f - 1,
        2 * death(x, first), 2 * death(x, both), 2 * harm(x, first), 2 * harm(x, both),
        count_bits(near & sides[!who]), count_bits(near & sides[who]) / 2.f);
    if (who == OURS)
        our_prospects(field, s, i, features + FIGHTER_FEATURES - OWN_FEATURES);
    else
        their_prospects(field, s, i, beside, features + FIGHTER_FEATURES - OWN_FEATURES);
}

static float share_of(const Field *field, int who, int i) {
    return 1.5f * field->fighters[who][i].worth / field->strength[who];
}

static void side_features(const Field *field, const Simulation *s, int who, float *features) {
    float sooner = field->strength[who], later = sooner, wiped_out = 1;
    for (int i = 0; i < field->count[who]; i++) {
        const Fighter *x = &field->fighters[who][i];
        sooner -= x->worth * harm(x, s->first[who][i]), later -= x->worth * harm(x, s->both[who][i]);
        wiped_out *= death(x, s->first[who][i]);
    }
    int i = field->titan[who];
    const Fighter *titan = i == NONE ? NULL : &field->fighters[who][i];
    SET_FEATURES(features, SIDE_FEATURES,
        2 * log_of(sooner / 60), 2 * log_of(later / 60), wiped_out,
        titan ? 2 * death(titan, s->first[who][i]) : 0, titan ? 2 * death(titan, s->both[who][i]) : 0,
        titan ? 3 / (2 + larger(0, titan->piece.life - s->both[who][i] / 6.f)) : 0);
}

static void battle_features(const Field *field, const Simulation *s, float *features) {
    int defenders = field->is_attacking ? THEIRS : OURS, phases = at_least(0, LAST_HALF - 1 - field->half);
    float unbloodied = 1, left = 0;
    for (int i = 0; i < field->count[defenders]; i++) {
        const Fighter *x = &field->fighters[defenders][i];
        int both = s->both[defenders][i];
        unbloodied *= 1 - death(x, field->is_attacking ? s->first[defenders][i] : both);
        left += (1 - death(x, both)) * at_least(9, 6 * x->piece.life - both);
    }
    /* A rough chance that the attacker slays every defender before time runs out. */
    float lateness = left / (5 + phases * field->rate / 2),
          in_time = exp_of(-lateness * (phases ? lateness : 1));
    int round = field->round, ours = field->count[OURS], theirs = field->count[THEIRS];
    side_features(field, s, OURS, features);
    side_features(field, s, THEIRS, features + SIDE_FEATURES);
    SET_FEATURES(features + 2 * SIDE_FEATURES, BATTLE_FEATURES - 2 * SIDE_FEATURES,
        1, 2 * log_of(field->strength[OURS] / 80), 2 * log_of(field->strength[THEIRS] / 80),
        ours / 4.f - 1, theirs / 4.f - 1, ours >= 7, theirs >= 7,
        field->titan[OURS] != NONE, field->titan[THEIRS] != NONE, field->ground->walled > 0,
        field->summons / 30, field->reinforcement / 20, field->summons / 30 * (1 - unbloodied),
        2 * s->titan_risk, round > 3 ? 2 * in_time - 2 : 0,
        round == 1, round == 2, round == 3, round == 4, round == 5, round == 6, round == 7);
}

static uint32_t beside_survivors(const Field *field, const Simulation *s) {
    uint32_t beside = 0;
    EACH_HEX(hex, s->survivors) beside |= field->ground->contact[hex];
    return beside;
}

Outputs outcome_of(const Field *field, const int *hexes) {
    float inputs[2 * UNITS + BATTLE_FEATURES] = {0}, features[FIGHTER_FEATURES];
    Simulation s;
    simulate(field, hexes, &s);
    uint32_t beside = beside_survivors(field, &s);
    for (int who = OURS; who <= THEIRS; who++)
        for (int i = 0; i < field->count[who]; i++) {
            float units[UNITS] = {0}, share = share_of(field, who, i);
            fighter_features(field, &s, who, i, beside, features);
            add_rows(units, features, field->network->items[who], FIGHTER_FEATURES);
            for (int unit = 0; unit < UNITS; unit++)
                inputs[who * UNITS + unit] += share * larger(0, units[unit]);
        }
    battle_features(field, &s, inputs + 2 * UNITS);
    return as_outcome(outputs_of(field->network, inputs, 2 * UNITS + BATTLE_FEATURES));
}

float *record_maneuver(const Field *field, const int *hexes, Examples *examples) {
    float whole[BATTLE_FEATURES], features[FIGHTER_FEATURES];
    Simulation s;
    simulate(field, hexes, &s);
    battle_features(field, &s, whole);
    float *targets = record_whole(examples, examples->whole_count, whole, BATTLE_FEATURES);
    for (int who = OURS; who <= THEIRS; who++)
        for (int i = 0; i < field->count[who]; i++) {
            fighter_features(field, &s, who, i, beside_survivors(field, &s), features);
            record_item(examples, who, share_of(field, who, i), features, FIGHTER_FEATURES);
        }
    return targets;
}
