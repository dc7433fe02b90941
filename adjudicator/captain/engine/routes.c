/* Where a legion can go, for the turns that the captain only imagines. A real move comes from the rules. */
#include "masterboard.h"

#define ANY_SIDE 7
#define EMPTY 8

/* `ends` has for each land a bit for each entry side on offer, or EMPTY. */
static void walk(const Rules *rules, const Plan *plan, int origin, int previous, int here, int left,
                 uint8_t *ends) {
    const Land *land = &rules->lands[here];
    const Position *p = &plan->position;
    for (const Exit *exit = land->exits; exit < land->exits + land->exit_count; exit++) {
        if (previous == NONE ? !exit->is_first : !exit->is_onward || exit->to == previous) continue;
        int others = plan->others[exit->to];
        bool is_free = plan->friends[exit->to] == (exit->to == origin);
        if (others) {
            bool is_enemy = team_of(p, __builtin_ctz(others)) != team_of(p, p->mover);
            if (is_enemy && is_free) ends[exit->to] |= 1 << exit->entry;
        } else if (left > 1) {
            walk(rules, plan, origin, here, exit->to, left - 1, ends);
        } else if (is_free) {
            ends[exit->to] = EMPTY;
        }
    }
}

static int best_entry(const Player *player, const Position *p, const Legion *legion, int land, int sides) {
    int defender = sides & (sides - 1) ? enemy_at(p, land, legion->seat) : NONE,
        best = __builtin_ctz(sides) % 3;
    float most = 0;
    for (int entry = 0; defender != NONE && entry < 3; entry++) {
        if (!(sides >> entry & 1)) continue;
        int terrain = player->rules->lands[land].terrain;
        Forecast likely = forecast_of(player, legion->army, p->legions[defender].army, terrain, entry, NONE);
        if (likely.wins[ATTACKER] > most) most = likely.wins[ATTACKER], best = entry;
    }
    return best;
}

int moves_of(const Player *player, const Plan *plan, int index, Move *moves) {
    const Rules *rules = player->rules;
    const Position *p = &plan->position;
    const Legion *legion = &p->legions[index];
    const Land *origin = &rules->lands[legion->land];
    uint8_t ends[MOST_LANDS] = {0};
    int count = 0;
    walk(rules, plan, legion->land, NONE, legion->land, p->roll, ends);
    bool may_teleport = p->roll == TELEPORT_ROLL && !p->teleported;
    bool from_tower = may_teleport && p->towers_teleport && origin->is_tower && legion->army->has_lord;
    bool as_titan = may_teleport && p->titans_teleport && legion->army->titan_power &&
                    p->seats[legion->seat].score >= rules->teleport_score;
    for (int land = 0; land < rules->land_count; land++) {
        int sides = ends[land];
        if (!sides && (from_tower || as_titan) && !plan->friends[land]) {
            if (from_tower && origin->teleports[land] && !plan->others[land]) sides = EMPTY;
            if (as_titan && enemy_at(p, land, legion->seat) != NONE)
                sides = rules->lands[land].is_tower ? 1 : ANY_SIDE;
        }
        if (sides)
            moves[count++] = (Move){index, land, best_entry(player, p, legion, land, sides), !ends[land]};
    }
    return count;
}

int imagined_moves(Player *player, const Position *p, int legion, Move *moves) {
    Plan plan;
    begin_plan(player, &plan, p);
    return moves_of(player, &plan, legion, moves);
}
