/* Plans a whole turn of moves: each legion in turn takes the move that does most for the team's chance. */
#include "masterboard.h"

/* Weaker attacks are not weighed, unless they are on a Titan or there is no other move. */
#define FORLORN 0.02f
/* What a move loses that is to be made only if the rules leave no other. */
#define LAST_RESORT 2

void copy_plan(Plan *to, const Plan *from) {
    memcpy(to, from, offsetof(Plan, moves) + from->move_count * sizeof(Move));
    copy_position(&to->position, &from->position);
}

Chances chances_of(const Player *player, Plan *plan) {
    Chances chances = chances_in(player, &plan->position);
    for (int team = 0; team < MOST_SEATS; team++)
        chances.of[team] = plan->settled.of[team] + plan->weight * chances.of[team];
    return chances;
}

/* Unless it `is_careful`, it takes the recruit that is usually best, and weighs no other. */
void muster(Player *player, Position *p, int index, bool is_careful) {
    Legion *legion = &p->legions[index];
    if (!legion->army || !legion->may_muster || legion->army->height >= MAX_HEIGHT) return;
    int terrain = player->rules->lands[legion->land].terrain, best = legion->army->in[terrain].recruit;
    int recruits[MOST_OFFERED], count = 0;
    float most = -1;
    legion->may_muster = false;
    if (is_careful)
        count = recruits_for(&player->rules->terrains[terrain], legion->army->held, legion->army->height,
                             recruits);
    for (int n = 0; count > 1 && n < count; n++) {
        if (!p->supply[recruits[n]]) continue;
        Position after;
        copy_position(&after, p);
        add_recruit(player, &after, index, recruits[n]);
        float chance = chances_in(player, &after).of[team_of(p, legion->seat)];
        chance += player->style.climbing * player->rules->kinds[recruits[n]].promise;
        if (chance > most) most = chance, best = recruits[n];
    }
    add_recruit(player, p, index, best);
}

static void attack(Player *player, Plan *plan, int attacker, int defender) {
    Position *p = &plan->position;
    Engagement engagement = engagement_of(player, p, attacker, defender);
    Endings endings = endings_of(player, p, &engagement);
    int team = team_of(p, p->mover), likeliest = NONE;
    float going_on = 0;
    for (int ending = ATTACKER; ending <= FLIGHT; ending++) {
        float after = endings.after[ending].of[team];
        if (!endings.chance[ending] || after == 0 || after == 1) continue;
        going_on += endings.chance[ending];
        if (likeliest == NONE || endings.chance[ending] > endings.chance[likeliest]) likeliest = ending;
    }
    for (int each = 0; each < MOST_SEATS; each++) {
        float kept = likeliest == NONE ? 0 : going_on * endings.after[likeliest].of[each];
        plan->settled.of[each] += plan->weight * (endings.expected.of[each] - kept);
    }
    plan->weight *= going_on;
    end_engagement(player, p, &engagement, likeliest == NONE ? ATTACKER : likeliest);
}

static void arrive(Player *player, Plan *plan, int index, bool is_careful) {
    Position *p = &plan->position;
    int defender = enemy_at(p, p->legions[index].land, p->mover);
    if (defender != NONE) attack(player, plan, index, defender);
    muster(player, p, index, is_careful);
}

void add_move(Player *player, Plan *plan, Move move, bool is_careful) {
    Position *p = &plan->position;
    Legion *legion = &p->legions[move.legion];
    plan->friends[legion->land]--, plan->friends[move.land]++;
    plan->moves[plan->move_count++] = move;
    p->teleported |= move.teleports;
    legion->entry = move.entry, legion->moved = true;
    if (!legion->army)
        return; /* an earlier attack of this plan has put its seat out, or summoned all of it */
    move_legion(p, move.legion, move.land);
    arrive(player, plan, move.legion, is_careful);
    if (is_careful) view_as(player, p, p->viewer, p->viewer_is_next);
}

void begin_plan(Player *player, Plan *plan, const Position *from) {
    Position *p = &plan->position;
    memset(plan, 0, offsetof(Plan, moves));
    plan->weight = 1;
    copy_position(p, from);
    EACH_LEGION(p, legion) {
        if (legion->seat == p->mover)
            plan->friends[legion->land]++;
        else
            plan->others[legion->land] |= 1 << legion->seat;
    }
    bool has_moved = false;
    EACH_LEGION(p, legion)
        if (legion->seat == p->mover && legion->moved) {
            arrive(player, plan, legion - p->legions, true);
            has_moved = true;
        }
    if (has_moved) view_as(player, p, p->viewer, p->viewer_is_next);
}

/* What a player's style adds to the worth of standing on a land. */
static float leaning(Player *player, const Position *p, const Legion *legion, int land) {
    const Rules *rules = player->rules;
    const Style *style = &player->style;
    float sum = style->noise ? style->noise * uniform(&player->random) : 0;
    if (land != legion->land && legion->army->height < MAX_HEIGHT)
        sum += style->spreading * legion->army->in[rules->lands[land].terrain].gain;
    if (style->climbing)
        for (int terrain = 0; terrain < rules->terrain_count; terrain++) {
            bool is_there = terrain == rules->lands[land].terrain && land != legion->land;
            sum += style->climbing * legion->army->in[terrain].climb *
                   (is_there + rules->lands[land].soon[0][terrain]);
        }
    if (style->hunting)
        EACH_LEGION(p, other) {
            if (!other->army->titan_power || team_of(p, other->seat) == team_of(p, legion->seat)) continue;
            const Approach *approach = &rules->approaches[land][other->land];
            float nearness = land == other->land ? 4 : approach->steps[0] ? 1 : approach->later[0] / 216.f;
            sum += style->hunting * nearness * rough_chance(legion->army->might, other->army->might);
        }
    return sum;
}

static bool is_last_resort(const Rules *rules, const Position *p, Move move) {
    const Army *army = p->legions[move.legion].army;
    int defender = enemy_at(p, move.land, p->mover), terrain = rules->lands[move.land].terrain;
    if (defender == NONE) return false;
    const Army *enemy = p->legions[defender].army;
    float strength = army->in[terrain].strength[ATTACKER] + rules->newcomer_share[ATTACKER];
    bool is_forlorn =
        !enemy->titan_power && rough_chance(strength, enemy->in[terrain].strength[DEFENDER]) < FORLORN;
    return is_forlorn || (p->spares_titan && army->titan_power);
}

typedef struct {
    float gain;
    Move move;
} Choice;

/* Raises `best` to a legion's best move. With `only`, it weighs just the lands that are set there. */
static void choose(Player *player, Plan *plans, int count, int index, const uint8_t *only, Choice *best) {
    const Position *p = &plans->position;
    const Legion *legion = &p->legions[index];
    if (!legion->army || legion->moved) return;
    int team = team_of(p, p->mover);
    Move moves[MOST_LANDS];
    float staying = leaning(player, p, legion, legion->land);
    for (int n = 0; n < count; n++) staying += chances_of(player, &plans[n]).of[team] / count;
    for (int m = moves_of(player, plans, index, moves); m--;) {
        float gain = -LAST_RESORT * is_last_resort(player->rules, p, moves[m]);
        if ((only && !only[moves[m].land]) || gain + 1 < best->gain) continue;
        gain += leaning(player, p, legion, moves[m].land) - staying;
        for (int n = 0; n < count; n++) {
            Plan after;
            copy_plan(&after, &plans[n]);
            add_move(player, &after, moves[m], false);
            gain += chances_of(player, &after).of[team] / count;
        }
        if (gain > best->gain) *best = (Choice){gain, moves[m]};
    }
}

static Choice no_choice(bool is_forced) { return (Choice){is_forced ? -2 * LAST_RESORT : 0, {NONE}}; }

static void take(Player *player, Plan *plans, int count, Choice choice) {
    for (int n = 0; choice.move.legion != NONE && n < count; n++)
        add_move(player, &plans[n], choice.move, true);
}

/* The mover's legions, the Titan's first and then the strongest. */
static int in_order(const Position *p, int *order) {
    float ranks[MOST_LEGIONS];
    int count = 0;
    EACH_LEGION(p, legion) {
        if (legion->seat != p->mover) continue;
        float rank = legion->army->might + 1000 * (legion->army->titan_power > 0);
        int at = count++;
        for (; at && ranks[at - 1] < rank; at--) ranks[at] = ranks[at - 1], order[at] = order[at - 1];
        ranks[at] = rank, order[at] = legion - p->legions;
    }
    return count;
}

void finish_plans(Player *player, Plan *plans, int count) {
    const Position *p = &plans->position;
    int order[MOST_LEGIONS], legions = in_order(p, order);
    uint8_t crowded[MOST_LANDS], waiting[MOST_LANDS];
    memcpy(crowded, plans->friends, sizeof crowded);
    memcpy(waiting, plans->friends, sizeof waiting);
    /* Of legions that share a land, the last has to leave if none before it has. */
    for (int n = 0; n < legions; n++) {
        int land = p->legions[order[n]].land;
        Choice best = no_choice(!--waiting[land] && plans->friends[land] > 1);
        choose(player, plans, count, order[n], NULL, &best);
        take(player, plans, count, best);
    }
    /* Those that stayed may now take the lands that others have left. */
    for (int n = 0; n < legions; n++) {
        bool is_forced = plans->friends[p->legions[order[n]].land] > 1;
        Choice best = no_choice(is_forced);
        choose(player, plans, count, order[n], is_forced ? NULL : crowded, &best);
        take(player, plans, count, best);
    }
    for (int index = 0; index < p->legion_count; index++)
        if (p->legions[index].moved && p->legions[index].seat == p->mover) return;
    Choice best = no_choice(true);
    for (int n = 0; n < legions; n++) choose(player, plans, count, order[n], NULL, &best);
    take(player, plans, count, best);
}
