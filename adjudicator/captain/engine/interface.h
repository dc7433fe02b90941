/* What Python sees of the captain's compiled part. cffi reads this file, so it has no includes or guards.
 *
 * Characters, lands, terrains, seats, teams and hexes are indexes, which `tables.py`, `worlds.py` and
 * `ground.py` give out. Nothing here is global, so any number of threads may call it.
 */

#define MOST_KINDS 128
#define MOST_LANDS 256
#define MOST_TERRAINS 64
#define MOST_OFFERED 16
#define MOST_LANDINGS 6
#define MOST_SEATS 6
#define MOST_LEGIONS 72
#define MOST_HELD 8
#define MOST_PIECES 10
#define MOST_SKILL 5
#define NONE -1

enum { ATTACKER, DEFENDER };

/* ---- Networks ---- */

#define UNITS 32
#define OUTPUTS 4
#define FIGHTER_FEATURES 22
#define BATTLE_FEATURES 34
#define GROUND_FEATURES 5
#define ESTIMATE_FEATURES 23
#define LEGION_FEATURES 72
#define TEAM_FEATURES 20

/* Judges a whole that has two groups of items: two sides' characters, or a team's Titan legions and its
 * others. Each item passes through its group's layer, and the groups' sums pass with the whole's own
 * features through the hidden layer. Every matrix has a row for each input. */
typedef struct {
    const float *items[2], *hidden, *output;
} Network;

typedef struct {
    Network maneuver[2], estimate, chance;
} Networks;

/* What self-play records for training. A row of `wholes` is: its case, OUTPUTS targets, its features.
 * A row of `items` is: its row in `wholes`, its group, its share, its features. */
typedef struct {
    float *wholes, *items;
    int whole_count, whole_room, item_count, item_room;
} Examples;

/* ---- The rule set ---- */

typedef struct {
    int power, skill, value;
    bool is_lord, is_angel, returns, flies, shoots, magic;
    float might;                      /* its strength on open ground, where the least Angel has 1 */
    float strength[MOST_TERRAINS][2]; /* the same in each terrain, by side */
    float promise;                    /* its might, with a share of the mights that it leads to */
    float next_promise;               /* that of the best character that it musters */
    int next_needs;                   /* how many of it that takes */
} Kind;

typedef struct {
    int offered_count, offered[MOST_OFFERED];
    uint8_t needed[MOST_OFFERED][MOST_KINDS]; /* how many of a kind muster each recruit; 0 if none do */
    float ease;                               /* the mean chance of reaching it within two turns */
} Terrain;

typedef struct {
    int to, entry;
    bool is_first, is_onward;
} Exit;

typedef struct {
    int terrain, exit_count;
    Exit exits[3];
    bool is_tower, teleports[MOST_LANDS];
    uint8_t landings[6][MOST_LANDINGS]; /* the terrains that each roll leads to, padded by repeating */
    float soon[2][MOST_TERRAINS];       /* the chance of reaching each terrain within 2 and 4 turns */
} Land;

/* How a legion on one land can get at another, over the empty board. */
typedef struct {
    uint8_t steps[2], passed[2][5]; /* the two shortest ways; 0 steps for none */
    uint8_t entries[2];
    uint8_t later[2]; /* the chance of an attack in the second and third turn, in 216ths */
} Approach;

typedef struct {
    int kind_count, terrain_count, land_count, angel_count;
    int titan; /* the last kind; the others go from the weakest to the strongest */
    int angels[MOST_OFFERED], angel_points[MOST_OFFERED];
    int tower, teleport_score;
    float newcomer_share[2]; /* how much of its strength a summons or a reinforcement adds */
    Kind kinds[MOST_KINDS];
    Terrain terrains[MOST_TERRAINS];
    float ground[MOST_TERRAINS][3][GROUND_FEATURES]; /* by entry side */
    Land lands[MOST_LANDS];
    Approach approaches[MOST_LANDS][MOST_LANDS];
} Rules;

/* ---- The masterboard ---- */

typedef struct Army Army;
typedef struct Player Player;

typedef struct {
    float confidence;                          /* see `Position` */
    float hunting, climbing, spreading, noise; /* what it wants besides winning, in points of chance */
} Style;

typedef struct {
    const Army *army; /* NULL once the legion has left the board */
    int seat, land, entry;
    bool moved, may_muster, is_stale;
    float units[UNITS];
} Legion;

typedef struct {
    int team, score, markers;
    bool has_titan;
} Seat;

/* A position in which every legion is known. Only `legion_count` legions are copied, so they come last. */
typedef struct {
    int seat_count, turn, mover, roll;
    bool is_twins, titans_teleport, towers_teleport, teleported, summoned;
    bool spares_titan; /* the mover's Titan attacks only if it must */
    float rounding;    /* from 0 to 1: added to a likely number of deaths before that is rounded down */
    /* Added to each team's score. A team that takes itself for the better player has more to lose by a
     * gamble with its Titan. */
    float confidence[MOST_SEATS];
    Seat seats[MOST_SEATS];
    uint8_t supply[MOST_KINDS];
    uint8_t seats_at[MOST_LANDS]; /* a bit for each seat */
    uint64_t gone;                /* a hash of the kinds that have run out */
    int viewer;
    bool viewer_is_next, is_stale[MOST_SEATS];
    float scores[MOST_SEATS];
    int legion_count;
    Legion legions[MOST_LEGIONS];
} Position;

/* Each team's chance of winning the game. */
typedef struct {
    float of[MOST_SEATS];
} Chances;

typedef struct {
    float wins[2], toll[2]; /* by side; the toll is the share of its characters that a winner loses */
} Forecast;

enum { BOTH_DIE = 2, FLIGHT }; /* with ATTACKER and DEFENDER, the ways for an engagement to end */

typedef struct {
    int legions[2], donor;
    Forecast forecast;
} Engagement;

typedef struct {
    int legion, land, entry;
    bool teleports;
} Move;

/* A whole turn as the captain would finish it. Equal keys mean the same moves. */
typedef struct {
    float chance;
    uint64_t key;
} Turn;

Player *new_player(const Rules *rules, const Networks *networks, Style style, uint64_t seed);
void free_player(Player *player);
const Army *army_of(Player *player, const Position *p, int seat, const uint8_t *held, int height);
int add_legion(Position *p, const Army *army, int seat, int land);
void set_army(Position *p, int legion, const Army *army);
void set_supply(Position *p, int kind, int left);
void view_as(Player *player, Position *p, int seat, bool is_next);
Chances chances_in(const Player *player, Position *p);

void estimate_features(const Rules *rules, const Army *attacker, const Army *defender, int terrain, int entry,
                       int summons, float *features);
Forecast forecast_of(const Player *player, const Army *attacker, const Army *defender, int terrain, int entry,
                     int summons);
Engagement engagement_of(const Player *player, const Position *p, int attacker, int defender);
void end_engagement(Player *player, Position *p, const Engagement *engagement, int ending);

/* Lists the moves that an imagined turn would weigh for a legion, and returns how many. */
int imagined_moves(Player *player, const Position *p, int legion, Move *moves);
Chances after_turn(Player *player, const Position *p);
Turn weigh_turn(Player *player, const Position *worlds, int count, const Move *first, bool goes_on,
                bool looks_ahead);

typedef struct {
    float recorded;  /* the share of the positions that become examples */
    float foresight; /* how much of a target comes from the target a round later, and not from the chances */
    /* The chance that a round ends the game, which then goes by the strength on the board. Much of it teaches
     * a beginner to muster, and a little makes a leader prefer to win soon. */
    float impatience;
} Teaching;

/* Returns the number of turns played. `teacher` judges the positions that go into `examples`. */
int play_game(Player **players, Player *teacher, Position *p, uint64_t seed, Teaching teaching,
              Examples *examples, Chances *result);

/* ---- Battles ---- */

#define HEXES 27
#define OUTSIDE 27
#define ORIGINS 33 /* the hexes, then outside for each entry side and side */

/* How one kind of character moves on one battleland. Sets of hexes are bit masks. */
typedef struct {
    uint32_t easy[ORIGINS], hard[ORIGINS]; /* a walker's steps that cost one point, and two */
    uint32_t flights[ORIGINS];
    uint32_t standing, drifts;
    float footing[HEXES]; /* the hits a round that each hex gains it, against an Angel */
    bool is_native;
} Footwork;

/* One kind's strikes or shots at another, by their hexes. */
typedef struct {
    int8_t extra_dice[HEXES][HEXES];
    uint8_t number[HEXES][HEXES]; /* 0 where there is none */
} Blows;

/* The tables for a kind, or a pair of kinds, are filled in before those first fight. */
typedef struct {
    int terrain, home[3];
    uint32_t walled, contact[28], lines[HEXES][HEXES][2]; /* who would block each line of sight */
    uint32_t in_range[MOST_SKILL + 1][28];                /* whence a shooter of each skill may reach a hex */
    const Footwork *footwork[MOST_KINDS];
    const Blows *strikes[MOST_KINDS][MOST_KINDS], *shots[MOST_KINDS][MOST_KINDS];
} Ground;

typedef struct {
    int kind, power, life, hex;
    bool moved;
} Piece;

/* What a side gains by: winning, losing, each share of its own strength that is left, and of the enemy's. */
typedef struct {
    float of[OUTPUTS];
} Stakes;

typedef struct {
    const Ground *ground;
    int entry, half;
    int summons; /* the kind that first blood may bring */
    int count[2];
    Piece pieces[2][MOST_PIECES];
} Battle;

typedef struct {
    int hexes[MOST_PIECES];             /* where each of the side's pieces ends */
    int step_count, steps[MOST_PIECES]; /* the pieces that move, in an order that can be walked */
    float outcome[OUTPUTS];             /* how much of each stake to expect */
} Maneuver;

typedef struct {
    int winner;
    float toll;
} BattleResult;

float harm_of(int power, int life, int sixths);
Maneuver best_maneuver(const Rules *rules, const Networks *networks, const Battle *battle, Stakes stakes,
                       int effort);
/* `examples` has an entry for each side, or is NULL. */
BattleResult play_battle(const Rules *rules, const Networks *networks, Battle *battle, const Stakes *stakes,
                         const int *efforts, float straying, uint64_t seed, Examples *examples);
