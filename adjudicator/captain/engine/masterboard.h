/* What the files about the masterboard share. */
#pragma once

#include "network.h"

#define MAX_HEIGHT 7
#define TELEPORT_ROLL 6
#define ARMY_FEATURES 26
#define PLACE_FEATURES 10
#define CONTACT_FEATURES 18
_Static_assert(LEGION_FEATURES == ARMY_FEATURES + PLACE_FEATURES + 2 * CONTACT_FEATURES, "miscounted");

#define EACH_LEGION(p, legion)                                                                          \
    for (__typeof__(&(p)->legions[0]) legion = (p)->legions; legion < (p)->legions + (p)->legion_count; \
         legion++)                                                                                      \
        if (legion->army)

/* ---- armies.c ---- */

typedef struct {
    float strength[2]; /* by side; a defender's counts its reinforcement */
    int recruit;       /* the one that does most for its future */
    int reinforcement; /* the strongest */
    float gain, climb; /* what the recruit is worth, and the squared promise of the best new kind */
} InTerrain;

/* The characters of a legion, with all that follows from them alone. A player makes each only once. */
struct Army {
    Army *next;
    const Player *player;
    uint64_t key, gone;
    int height, value, titan_power, angel;
    uint8_t held[MOST_HELD]; /* the weakest first */
    bool has_lord;
    float might, titan_might, features[ARMY_FEATURES], sums[UNITS];
    InTerrain in[];
};

#define BUCKETS 4096

struct Player {
    const Rules *rules;
    const Networks *networks;
    Style style;
    Random random;
    Army *armies[BUCKETS];
};

const Army *with_kind(Player *player, const Position *p, const Legion *legion, int kind);
const Army *without_place(Player *player, const Position *p, const Legion *legion, int place);
/* Lists what some characters can muster in a terrain, whatever the supply, and returns how many. */
int recruits_for(const Terrain *terrain, const uint8_t *held, int height, int *recruits);

/* ---- positions.c ---- */

static inline int team_of(const Position *p, int seat) { return p->seats[seat].team; }
void copy_position(Position *to, const Position *from);
void move_legion(Position *p, int legion, int land);
void remove_legion(Position *p, int legion);
void add_recruit(Player *player, Position *p, int legion, int kind);
int enemy_at(const Position *p, int land, int seat);
bool is_playing(const Position *p, int team);
int teams_playing(const Position *p);
void begin_next_turn(Position *p);

/* ---- chance.c ---- */

/* A rough chance that the first of two strengths wins a battle. */
static inline float rough_chance(float ours, float theirs) {
    float ratio = smaller(theirs / ours, 100);
    ratio *= ratio, ratio *= ratio;
    return 1 / (1 + ratio * ratio);
}

/* Sets `targets` to where each playing team's target goes. */
void record_position(const Player *player, const Position *p, Examples *examples, float **targets);

/* ---- engagements.c ---- */

/* The chance of each ending, once the defender has chosen whether to flee, and the game's chances after it.
 */
typedef struct {
    float chance[FLIGHT + 1];
    Chances after[FLIGHT + 1], expected;
} Endings;

Endings endings_of(Player *player, const Position *p, const Engagement *engagement);
void end_by_luck(Player *player, Position *p, const Engagement *engagement, int ending, Random *random);

/* ---- splits.c ---- */

void make_splits(Player *player, Position *p);

/* ---- turns.c ---- */

/* A turn in the making. Each attack is taken to end in its likeliest way, so that planning can go on; what
 * its other endings would bring is in `settled`. */
typedef struct {
    Chances settled;
    float weight; /* the chance that the mover is still in the game, and the game still on */
    uint8_t friends[MOST_LANDS], others[MOST_LANDS]; /* who stands where, before any battle */
    int move_count;
    Move moves[MOST_LEGIONS];
    Position position;
} Plan;

void begin_plan(Player *player, Plan *plan, const Position *p);
void copy_plan(Plan *to, const Plan *from);
void add_move(Player *player, Plan *plan, Move move, bool is_careful);
/* Makes the same further moves in each of the plans, which differ only in what the legions hold. */
void finish_plans(Player *player, Plan *plans, int count);
Chances chances_of(const Player *player, Plan *plan);
void muster(Player *player, Position *p, int legion, bool is_careful);

/* ---- routes.c ---- */

/* Lists a legion's moves, each attack by its best entry side, and returns how many. */
int moves_of(const Player *player, const Plan *plan, int legion, Move *moves);
