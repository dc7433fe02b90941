/* Weighs a turn over several deals of the unseen legions, and over what the other seats would do next. */
#include <stdlib.h>

#include "masterboard.h"

Chances after_turn(Player *player, const Position *p) {
    Plan plan;
    begin_plan(player, &plan, p);
    view_as(player, &plan.position, p->viewer, p->viewer_is_next);
    return chances_of(player, &plan);
}

/* The mover's chance once every other seat has had a turn. The first of them rolls `roll`. */
static float after_replies(Player *player, const Plan *plan, int roll, Random random) {
    Plan reply;
    Position p;
    copy_position(&p, &plan->position);
    int seat = p.mover, team = team_of(&p, seat);
    float settled = plan->settled.of[team], weight = plan->weight;
    for (int turns = 1; weight > 0 && teams_playing(&p) > 1 && is_playing(&p, team); turns++) {
        begin_next_turn(&p);
        view_as(player, &p, p.mover, true);
        make_splits(player, &p);
        if (p.mover == seat || turns == p.seat_count) break;
        view_as(player, &p, p.mover, false);
        p.roll = turns == 1 ? roll : 1 + below(&random, 6);
        begin_plan(player, &reply, &p);
        finish_plans(player, &reply, 1);
        settled += weight * reply.settled.of[team], weight *= reply.weight;
        copy_position(&p, &reply.position);
    }
    return settled + weight * chances_in(player, &p).of[team];
}

Turn weigh_turn(Player *player, const Position *worlds, int count, const Move *first, bool goes_on,
                bool looks_ahead) {
    Plan *plans = malloc(count * sizeof *plans);
    Turn turn = {0};
    if (!plans) abort();
    for (int n = 0; n < count; n++) {
        begin_plan(player, &plans[n], &worlds[n]);
        if (first) add_move(player, &plans[n], *first, true);
    }
    if (goes_on) finish_plans(player, plans, count);
    for (const Move *move = plans->moves; move < plans->moves + plans->move_count; move++)
        turn.key += hash_of(1 + (move->legion * MOST_LANDS + move->land) * 3 + move->entry);
    int team = team_of(worlds, worlds->mover);
    /* Every turn that is weighed meets the same rolls, so that their luck cancels. */
    for (int n = 0; n < count; n++) {
        if (!looks_ahead) turn.chance += chances_of(player, &plans[n]).of[team] / count;
        for (int roll = 1; looks_ahead && roll <= 6; roll++)
            turn.chance += after_replies(player, &plans[n], roll, hash_of(6 * n + roll)) / (6 * count);
    }
    free(plans);
    return turn;
}
