/* What the files about battles share. Hits are counted in sixths, which makes any strike's mean whole. */
#pragma once

#include "network.h"

#define LAST_HALF 14
#define HEAVIEST 120 /* no strike counts for more sixths */
#define MOST_SIXTHS 360

enum { OURS, THEIRS };

#define EACH_HEX(hex, mask) \
    for (uint32_t left_ = (mask), hex; left_ && (hex = __builtin_ctz(left_), true); left_ &= left_ - 1)

static inline uint32_t bit(int hex) { return hex == OUTSIDE ? 0 : 1u << hex; }
static inline int count_bits(uint32_t mask) {
    int count = 0;
    for (; mask; mask &= mask - 1) count++;
    return count;
}
static inline int active_side(const Battle *battle) { return battle->half % 2 ? DEFENDER : ATTACKER; }

/* ---- field.c ---- */

/* A piece, with the tables that the search looks up for it. */
typedef struct {
    Piece piece;
    const Kind *kind;
    const Footwork *footwork;
    int origin;   /* its hex, or its side's place outside */
    float worth;  /* unwounded */
    float weight; /* how much the other side values harm to it, when that picks targets */
    int most_sixths;
    float harm[MOST_SIXTHS], death[MOST_SIXTHS];
    uint8_t gaps[HEXES + 1]; /* for ours: the steps from each hex to the nearest enemy */
    float deterrence;        /* for theirs: what it fears from one of our idle characters */
} Fighter;

/* A battle as the maneuvering side sees it. */
typedef struct {
    const Ground *ground;
    const Network *network;
    Stakes stakes;
    int half, round, count[2], titan[2];
    bool is_attacking;
    uint32_t enemies;
    float strength[2], summons, reinforcement;
    float rate; /* the sixths that the attacker deals in a strike phase, if all are in contact */
    uint8_t way_home[HEXES + 1];
    /* By our character, its hex, and the enemy: our strike, the enemy's, and our shot if nobody blocks it. */
    uint8_t strikes[MOST_PIECES][HEXES + 1][MOST_PIECES], suffered[MOST_PIECES][HEXES + 1][MOST_PIECES];
    uint8_t shots[MOST_PIECES][HEXES + 1][MOST_PIECES];
    Fighter fighters[2][MOST_PIECES];
} Field;

void set_field(Field *field, const Rules *rules, const Networks *networks, const Battle *battle,
               Stakes stakes);
float worth_of(const Rules *rules, const Ground *ground, int kind, int power);
int reinforcement_for(const Rules *rules, const Battle *battle);
uint32_t reach_of(const Fighter *fighter, uint32_t occupied);

static inline float harm(const Fighter *x, int sixths) { return x->harm[at_most(sixths, x->most_sixths)]; }
static inline float death(const Fighter *x, int sixths) { return x->death[at_most(sixths, x->most_sixths)]; }
static inline int drift(const Fighter *x, int hex) { return x->footwork->drifts & bit(hex) ? 6 : 0; }

static inline int sixths_of(const Blows *blows, int dice, int from, int to) {
    if (!blows || from == OUTSIDE || to == OUTSIDE || !blows->number[from][to]) return 0;
    return at_most(HEAVIEST, at_least(0, dice + blows->extra_dice[from][to]) * (7 - blows->number[from][to]));
}

static inline int strike_sixths(const Field *field, const Fighter *x, int from, const Fighter *y, int to) {
    return sixths_of(field->ground->strikes[x->piece.kind][y->piece.kind], x->piece.power, from, to);
}

static inline int open_ground_sixths(const Fighter *x, const Fighter *y) {
    return at_most(HEAVIEST, x->piece.power * at_least(1, 3 + x->kind->skill - y->kind->skill));
}

static inline bool is_in_sight(const Ground *ground, const Kind *shooter, int from, int to,
                               uint32_t occupied) {
    return shooter->magic || !(ground->lines[from][to][0] & occupied) ||
           !(ground->lines[from][to][1] & occupied);
}

/* ---- simulation.c ---- */

/* The two strike phases after a maneuver, played out with mean hits and the chances of surviving them. */
typedef struct {
    const int *hexes;
    uint32_t own, survivors;
    int first[2][MOST_PIECES], both[2][MOST_PIECES]; /* the sixths that each takes in one phase, and in two */
    float alive[2][MOST_PIECES];                     /* after the first */
    int shots[MOST_PIECES];
    float free[MOST_PIECES]; /* the chance that each enemy can move next */
    uint32_t reach[MOST_PIECES];
    float titan_risk;
} Simulation;

void simulate(const Field *field, const int *hexes, Simulation *simulation);

/* ---- outcome.c ---- */

Outputs outcome_of(const Field *field, const int *hexes);
/* Returns where the targets go. */
float *record_maneuver(const Field *field, const int *hexes, Examples *examples);

/* ---- maneuvers.c ---- */

/* With `astray`, one character then takes a hex at random, but the outcome is still that of the best. */
Maneuver search_maneuver(const Field *field, int effort, Random *astray);
