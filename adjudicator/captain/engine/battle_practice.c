/* Self-play in battle, by the rules' tables, with a simple choice of strikes.
 *
 * A maneuver's target is drawn from the outcomes that were expected of the later ones, and in the end from
 * the result: temporal-difference learning.
 */
#include "battle.h"
#include "masterboard.h"

#define REINFORCEMENT_HALF 7
/* How much of a target comes from the next target, and not from the next expected outcome. */
#define FORESIGHT 0.5f

/* By side: the chance of winning, and the worth that is left. */
typedef struct {
    float wins[2], left[2];
} Expected;

typedef struct {
    Expected expected;
    float worths[2], *targets;
    bool strayed;
} Step;

static float side_worth(const Rules *rules, const Battle *battle, int side) {
    float worth = 0;
    for (const Piece *x = battle->pieces[side]; x < battle->pieces[side] + battle->count[side]; x++)
        worth += worth_of(rules, battle->ground, x->kind, x->power);
    return worth;
}

static const Blows *blows_at(const Rules *rules, const Battle *battle, int side, const Piece *x,
                             const Piece *y) {
    const Ground *ground = battle->ground;
    uint32_t held[2] = {0};
    if (y->life <= 0 || x->hex == OUTSIDE || y->hex == OUTSIDE) return NULL;
    for (int each = ATTACKER; each <= DEFENDER; each++)
        for (int i = 0; i < battle->count[each]; i++) held[each] |= bit(battle->pieces[each][i].hex);
    bool may_shoot = side == active_side(battle) && !(ground->contact[x->hex] & held[!side]) &&
                     is_in_sight(ground, &rules->kinds[x->kind], x->hex, y->hex, held[0] | held[1]);
    const Blows *blows = may_shoot ? ground->shots[x->kind][y->kind] : ground->strikes[x->kind][y->kind];
    return blows && blows->number[x->hex][y->hex] ? blows : NULL;
}

static float harm_to(const Rules *rules, const Battle *battle, const Piece *y, int sixths) {
    float worth = worth_of(rules, battle->ground, y->kind, y->power) + 80 * (y->kind == rules->titan);
    return worth * harm_of(y->power, y->life, sixths);
}

static int dice_of(const Battle *battle, const Blows *blows, const Piece *x, const Piece *y) {
    bool is_shot = blows == battle->ground->shots[x->kind][y->kind];
    return x->power / (1 + is_shot) + blows->extra_dice[x->hex][y->hex];
}

/* The hits go to the target that they harm most, and spare ones carry to another that is no harder to hit. */
static void strike(const Rules *rules, Battle *battle, int side, const Piece *x, Random *random) {
    int dice = 0, number = 0, hits = NONE;
    do {
        Piece *target = NULL;
        float most = -1;
        int best_dice = 0, best_number = 0;
        for (Piece *y = battle->pieces[!side]; y < battle->pieces[!side] + battle->count[!side]; y++) {
            const Blows *blows = blows_at(rules, battle, side, x, y);
            if (!blows) continue;
            int its_dice = dice_of(battle, blows, x, y), its_number = blows->number[x->hex][y->hex];
            bool may_carry =
                battle->ground->contact[x->hex] & bit(y->hex) && its_dice >= dice && its_number <= number;
            float gain = harm_to(rules, battle, y, hits == NONE ? its_dice * (7 - its_number) : 6 * hits);
            if (gain > most && (hits == NONE || may_carry))
                most = gain, target = y, best_dice = its_dice, best_number = its_number;
        }
        if (!target) return;
        if (hits == NONE) {
            dice = best_dice, number = best_number, hits = 0;
            for (int die = 0; die < dice; die++) hits += 1 + below(random, 6) >= number;
        }
        int taken = at_most(hits, target->life);
        target->life -= taken, hits -= taken;
    } while (hits > 0);
}

/* Strikers with the fewest targets go first, so that the others see what is left to do. */
static void strike_all(const Rules *rules, Battle *battle, int side, Random *random) {
    int targets[MOST_PIECES] = {0};
    for (int i = 0; i < battle->count[side]; i++)
        for (int j = 0; j < battle->count[!side]; j++)
            targets[i] +=
                !!blows_at(rules, battle, side, &battle->pieces[side][i], &battle->pieces[!side][j]);
    for (int count = 1; count <= battle->count[!side]; count++)
        for (int i = 0; i < battle->count[side]; i++)
            if (targets[i] == count) strike(rules, battle, side, &battle->pieces[side][i], random);
}

/* Returns how many were slain. A side that loses its Titan loses all. */
static int remove_slain(const Rules *rules, Battle *battle, int side) {
    int kept = 0, before = battle->count[side];
    bool has_lost_titan = false;
    for (int i = 0; i < before; i++) {
        Piece x = battle->pieces[side][i];
        if (x.life > 0)
            battle->pieces[side][kept++] = x;
        else
            has_lost_titan |= x.kind == rules->titan;
    }
    battle->count[side] = has_lost_titan ? 0 : kept;
    return before - kept;
}

static void bring_in(const Rules *rules, Battle *battle, int side, int kind) {
    if (kind == NONE || battle->count[side] >= MAX_HEIGHT) return;
    int power = rules->kinds[kind].power;
    battle->pieces[side][battle->count[side]++] = (Piece){kind, power, power, OUTSIDE};
}

static Step maneuver(const Field *field, Battle *battle, int effort, Random *astray, Examples *examples) {
    int side = active_side(battle);
    Maneuver best = search_maneuver(field, effort, astray);
    Step step = {.strayed = astray};
    for (int who = OURS; who <= THEIRS; who++) {
        for (int i = 0; i < field->count[who]; i++) step.worths[side ^ who] += field->fighters[who][i].worth;
        step.expected.wins[side ^ who] = best.outcome[who];
        step.expected.left[side ^ who] = best.outcome[2 + who] * step.worths[side ^ who];
    }
    if (has_room(examples, 1, 2 * MOST_PIECES)) step.targets = record_maneuver(field, best.hexes, examples);
    for (int i = 0; i < battle->count[side]; i++)
        if ((battle->pieces[side][i].hex = best.hexes[i]) == OUTSIDE) battle->pieces[side][i].life = 0;
    return step;
}

static void set_targets(const Step *steps, int count, Expected target) {
    for (int n = count - 1; n >= 0; n--) {
        const Step *step = &steps[n];
        float foresight = step->strayed ? 0 : FORESIGHT;
        for (int side = ATTACKER; side <= DEFENDER; side++) {
            int who = side == (n % 2 ? ATTACKER : DEFENDER) ? OURS : THEIRS;
            if (step->targets) {
                step->targets[who] = target.wins[side];
                step->targets[2 + who] = smaller(1, target.left[side] / step->worths[side]);
            }
            target.wins[side] = foresight * target.wins[side] + (1 - foresight) * step->expected.wins[side];
            target.left[side] = foresight * target.left[side] + (1 - foresight) * step->expected.left[side];
        }
    }
}

BattleResult play_battle(const Rules *rules, const Networks *networks, Battle *battle, const Stakes *stakes,
                         const int *efforts, float straying, uint64_t seed, Examples *examples) {
    Step steps[LAST_HALF];
    Field field;
    Random random = seed;
    int heights[2] = {battle->count[0], battle->count[1]}, deaths[2] = {0}, count = 0;
    for (battle->half = 1; battle->half <= LAST_HALF && battle->count[0] && battle->count[1];
         battle->half++) {
        int side = active_side(battle);
        if (side == ATTACKER && deaths[DEFENDER])
            bring_in(rules, battle, side, battle->summons), battle->summons = NONE;
        if (battle->half == REINFORCEMENT_HALF)
            bring_in(rules, battle, side, reinforcement_for(rules, battle));
        set_field(&field, rules, networks, battle, stakes[side]);
        Random *astray = uniform(&random) < straying ? &random : NULL;
        steps[count++] = maneuver(&field, battle, efforts[side], astray, examples ? &examples[side] : NULL);
        for (int each = ATTACKER; each <= DEFENDER; each++)
            for (Piece *x = battle->pieces[each]; x < battle->pieces[each] + battle->count[each]; x++)
                x->life -= !!(battle->ground->footwork[x->kind]->drifts & bit(x->hex));
        strike_all(rules, battle, side, &random);
        strike_all(rules, battle, !side, &random);
        for (int each = ATTACKER; each <= DEFENDER; each++) deaths[each] += remove_slain(rules, battle, each);
    }
    BattleResult result = {battle->count[DEFENDER]   ? DEFENDER
                           : battle->count[ATTACKER] ? ATTACKER
                                                     : BOTH_DIE};
    Expected end = {{0}};
    if (result.winner != BOTH_DIE) {
        end.wins[result.winner] = 1, end.left[result.winner] = side_worth(rules, battle, result.winner);
        result.toll = smaller(1, (float)deaths[result.winner] / heights[result.winner]);
    }
    set_targets(steps, count, end);
    return result;
}
