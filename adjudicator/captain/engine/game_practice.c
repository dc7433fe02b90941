/* Self-play on the masterboard, with every legion in sight and each battle settled by the estimate.
 *
 * A position's target is drawn from the chances of the positions after it, and in the end from the result:
 * temporal-difference learning. The luck of each battle is known, and is taken out of the targets.
 */
#include <stdlib.h>

#include "masterboard.h"

#define LAST_TURN 100

typedef struct {
    Chances chances, luck; /* the luck is that of the battles which led here */
    Chances shares;        /* of the strength on the board */
    int seats;
    float *targets[MOST_SEATS];
} Step;

static Chances shares_of(const Position *p) {
    Chances shares = {{0}};
    float sum = 0;
    EACH_LEGION(p, legion) shares.of[team_of(p, legion->seat)] += legion->army->might;
    for (int team = 0; team < MOST_SEATS; team++) sum += shares.of[team] *= shares.of[team];
    for (int team = 0; sum > 0 && team < MOST_SEATS; team++) shares.of[team] /= sum;
    return shares;
}

static Step step_at(Player *teacher, Position *p, bool is_next, Examples *examples) {
    Step step = {0};
    view_as(teacher, p, p->mover, is_next);
    step.chances = chances_in(teacher, p);
    step.shares = shares_of(p);
    for (int seat = 0; seat < p->seat_count; seat++) step.seats += is_playing(p, team_of(p, seat));
    if (teams_playing(p) > 1 && has_room(examples, MOST_SEATS, MOST_LEGIONS))
        record_position(teacher, p, examples, step.targets);
    return step;
}

static void fight(Player *teacher, Position *p, int attacker, int defender, Random *random, Chances *luck) {
    view_as(teacher, p, p->mover, false);
    chances_in(teacher, p);
    Engagement engagement = engagement_of(teacher, p, attacker, defender);
    Endings endings = endings_of(teacher, p, &engagement);
    int ending = NONE;
    float die = uniform(random);
    for (int each = ATTACKER; each <= FLIGHT && die >= 0; each++)
        if (endings.chance[each]) ending = each, die -= endings.chance[each];
    for (int team = 0; team < MOST_SEATS; team++)
        luck->of[team] += endings.after[ending].of[team] - endings.expected.of[team];
    end_by_luck(teacher, p, &engagement, ending, random);
}

static Chances play_moves(Player *player, Player *teacher, Position *p, Random *random) {
    Plan plan;
    Chances luck = {{0}};
    p->roll = 1 + below(random, 6);
    p->rounding = uniform(random);
    view_as(player, p, p->mover, false);
    begin_plan(player, &plan, p);
    plan.position.confidence[team_of(p, p->mover)] = player->style.confidence;
    finish_plans(player, &plan, 1);
    for (const Move *move = plan.moves; move < plan.moves + plan.move_count; move++) {
        move_legion(p, move->legion, move->land);
        p->legions[move->legion].entry = move->entry;
    }
    for (int n = 0; n < plan.move_count && teams_playing(p) > 1; n++) {
        int attacker = plan.moves[n].legion, defender = enemy_at(p, plan.moves[n].land, p->mover);
        if (defender != NONE && p->legions[attacker].army)
            fight(teacher, p, attacker, defender, random, &luck);
    }
    view_as(player, p, p->mover, false);
    chances_in(player, p);
    for (int n = 0; n < plan.move_count; n++) muster(player, p, plan.moves[n].legion, true);
    return luck;
}

static void set_targets(const Step *steps, int count, Teaching teaching) {
    Chances target = steps[count - 1].shares;
    for (const Step *step = steps + count - 2; step >= steps; step--) {
        const Step *next = step + 1;
        /* Each seat's turn is two steps. */
        float foresight = teaching.foresight ? exp_of(log_of(teaching.foresight) / (2 * step->seats)) : 0;
        float haste = teaching.impatience / (2 * step->seats);
        for (int team = 0; team < MOST_SEATS; team++) {
            float later = next == steps + count - 1 ? target.of[team] : next->chances.of[team];
            later += foresight * (target.of[team] - later) - next->luck.of[team];
            target.of[team] = later + haste * (step->shares.of[team] - later);
            if (step->targets[team]) *step->targets[team] = target.of[team];
        }
    }
}

int play_game(Player **players, Player *teacher, Position *p, uint64_t seed, Teaching teaching,
              Examples *examples, Chances *result) {
    Step *steps = malloc(2 * MOST_SEATS * LAST_TURN * sizeof *steps);
    Random random = seed;
    int count = 0;
    if (!steps) abort();
    for (;;) {
        Player *player = players[p->mover];
        view_as(player, p, p->mover, true);
        make_splits(player, p);
        steps[count++] = step_at(teacher, p, true, uniform(&random) < teaching.recorded ? examples : NULL);
        Chances luck = play_moves(player, teacher, p, &random);
        steps[count] = step_at(teacher, p, false, uniform(&random) < teaching.recorded ? examples : NULL);
        steps[count++].luck = luck;
        if (teams_playing(p) < 2) break;
        begin_next_turn(p);
        if (p->turn > LAST_TURN) break;
    }
    Step *last = &steps[count - 1];
    *result = last->shares;
    for (int team = 0; team < MOST_SEATS; team++)
        if (last->targets[team]) *last->targets[team] = result->of[team];
    set_targets(steps, count, teaching);
    free(steps);
    return at_most(p->turn, LAST_TURN);
}
