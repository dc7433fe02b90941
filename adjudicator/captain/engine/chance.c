/* Each team's chance of winning the game: the features of its legions, and the network that judges them.
 *
 * Only the viewer's team has the features of contact, which say whom it could attack and who could attack it.
 * The factors only bring each feature near the range from -1 to 1. Changing a feature means training again.
 */
#include "masterboard.h"

/* Brings the sum of a team's other legions near the size of its Titan's one. */
#define LEGION_SHARE 0.3f

static float mean_of_rolls(const float *by_roll, int power) {
    float sum = 0;
    for (int roll = 0; roll < 6; roll++) {
        float term = 1;
        for (int n = 0; n < power; n++) term *= by_roll[roll];
        sum += term;
    }
    return sum / 6;
}

/* A walk stops at an enemy, so any roll that is high enough will do. */
static void raise_from(float *by_roll, int steps, float value) {
    for (int roll = steps - 1; steps && roll < 6; roll++) by_roll[roll] = larger(by_roll[roll], value);
}

static void place_features(const Rules *rules, const Legion *legion, float *features) {
    const Army *army = legion->army;
    const Land *land = &rules->lands[legion->land];
    float gains = 0, climbs = 0, musters = 0, soon[2] = {0}, soon_gain = 0;
    for (int roll = 0; roll < 6; roll++) {
        float gain = 0, climb = 0;
        for (int n = 0; n < MOST_LANDINGS; n++) {
            const InTerrain *in = &army->in[land->landings[roll][n]];
            gain = larger(gain, in->gain), climb = larger(climb, in->climb);
        }
        gains += gain, climbs += climb, musters += gain > 0;
    }
    for (int terrain = 0; terrain < rules->terrain_count; terrain++) {
        for (int n = 0; n < 2; n++)
            soon[n] = larger(soon[n], land->soon[n][terrain] * army->in[terrain].climb);
        soon_gain += land->soon[0][terrain] * army->in[terrain].gain;
    }
    SET_FEATURES(features, PLACE_FEATURES,
        gains / 2, climbs / 2, musters / 3 - 1, 3 * soon[0], 2 * soon[1], soon_gain,
        land->is_tower, land->is_tower && army->has_lord, 2 * land->soon[0][rules->tower],
        3 * (army->in[land->terrain].strength[DEFENDER] / army->might - 1));
}

/* How a legion can attack another in its next turn. */
typedef struct {
    int roll; /* the least that will do, or 0 */
    int entry;
} Way;

static Way way_between(const Rules *rules, const Position *p, const Legion *from, const Legion *to) {
    const Approach *approach = &rules->approaches[from->land][to->land];
    for (int way = 0; way < 2 && approach->steps[way]; way++) {
        int in_the_way = 0;
        for (int n = 0; n < approach->steps[way] - 1; n++)
            in_the_way |= p->seats_at[approach->passed[way][n]];
        if (!(in_the_way & ~(1 << from->seat))) return (Way){approach->steps[way], approach->entries[way]};
    }
    bool teleports = p->titans_teleport && p->seats[from->seat].score >= rules->teleport_score;
    return (Way){teleports && from->army->titan_power ? TELEPORT_ROLL : 0};
}

typedef struct {
    int roll;
    float chance;   /* that the attacker does what it came for */
    float strength; /* the attacker's, over the defender's */
} Attack;

/* `angels` has the number of each seat's legions with one to spare. The estimate takes longer than the rough
 * chance, so it is asked only if a Titan is at stake. */
static Attack attack_of(const Player *player, const Position *p, const Legion *from, const Legion *to,
                        const int *angels) {
    const Rules *rules = player->rules;
    const Army *attacker = from->army, *defender = to->army;
    int terrain = rules->lands[to->land].terrain;
    bool summons = angels[from->seat] > (attacker->angel != NONE && !attacker->titan_power);
    float ours = attacker->in[terrain].strength[ATTACKER] + summons * rules->newcomer_share[ATTACKER];
    float theirs = defender->in[terrain].strength[DEFENDER], chance = rough_chance(ours, theirs);
    Way way = way_between(rules, p, from, to);
    if (way.roll && chance > 0.005f &&
        (defender->titan_power || (attacker->titan_power && chance < 0.995f))) {
        int angel = summons ? rules->angels[rules->angel_count - 1] : NONE;
        Forecast likely = forecast_of(player, attacker, defender, terrain, way.entry, angel);
        chance = attacker->titan_power ? likely.wins[ATTACKER] : 1 - likely.wins[DEFENDER];
    }
    return (Attack){way.roll, chance, ours / theirs};
}

static void contact_features(const Player *player, const Position *p, const Legion *own, const int *angels,
                             float *features) {
    /* By roll, for enemy legions without their Titan and with it. */
    float threats[2][6] = {{0}}, prey[2][6] = {{0}}, wear[6] = {0};
    float lurking = 0, worst = 0, titan_soon = 0, titan_anywhere = 0, prey_soon = 0, in_the_way = 0;
    bool is_next = p->viewer_is_next && own->seat == p->viewer;
    EACH_LEGION(p, other) {
        const Approach *in = &player->rules->approaches[other->land][own->land];
        const Approach *out = &player->rules->approaches[own->land][other->land];
        if (team_of(p, other->seat) == team_of(p, own->seat)) {
            if (other->seat != own->seat && in->steps[0]) in_the_way += (7 - in->steps[0]) / 6.f;
            if (is_next && other != own && other->land == own->land) in_the_way -= 1;
            continue;
        }
        Attack theirs = attack_of(player, p, other, own, angels),
               ours = attack_of(player, p, own, other, angels);
        bool is_titan = other->army->titan_power;
        worst = larger(worst, theirs.chance);
        lurking = larger(lurking, theirs.chance * in->later[0] / 216);
        raise_from(threats[is_titan], theirs.roll, theirs.chance);
        raise_from(wear, theirs.roll, smaller(1, theirs.strength));
        float booty = ours.chance * (is_titan ? 1 : ours.chance * other->army->value / 80);
        float soon = booty * (out->later[0] + out->later[1] / 2.f) / 216;
        raise_from(prey[is_titan], ours.roll, booty);
        if (is_titan) {
            titan_soon = larger(titan_soon, soon);
            titan_anywhere = larger(titan_anywhere, ours.chance);
        } else {
            prey_soon = larger(prey_soon, soon);
        }
    }
    float any[6];
    for (int roll = 0; roll < 6; roll++) any[roll] = larger(threats[0][roll], threats[1][roll]);
    SET_FEATURES(features, CONTACT_FEATURES,
        1, 2 * mean_of_rolls(threats[0], 1), 2 * mean_of_rolls(threats[1], 1), 2 * mean_of_rolls(any, 1),
        2 * mean_of_rolls(any, 2), 2 * mean_of_rolls(any, 6), mean_of_rolls(wear, 1), mean_of_rolls(wear, 4),
        2 * lurking, worst, 2 * mean_of_rolls(prey[0], 1), 2 * mean_of_rolls(prey[1], 1),
        2 * mean_of_rolls(prey[1], 2), 2 * mean_of_rolls(prey[1], 6), 2 * titan_soon, titan_anywhere,
        2 * prey_soon, in_the_way);
}

/* Contact means one thing to a seat that is about to move, and another to one that has just moved, so each
 * has inputs of its own. Returns where the legion's begin, or 0 if it has none. */
static int contact_inputs(const Position *p, const Legion *legion) {
    if (team_of(p, legion->seat) != team_of(p, p->viewer)) return 0;
    return ARMY_FEATURES + PLACE_FEATURES +
           CONTACT_FEATURES * (p->viewer_is_next && legion->seat == p->viewer);
}

static void count_angels(const Position *p, int *angels) {
    EACH_LEGION(p, legion) angels[legion->seat] += legion->army->angel != NONE && !legion->army->titan_power;
}

static void team_features(const Rules *rules, const Position *p, int team, float *features) {
    float might = 0, first = 0, second = 0;
    int legions = 0, titans = 0, score = 0, markers = 0, rivals = teams_playing(p) - 1;
    EACH_LEGION(p, legion) {
        if (team_of(p, legion->seat) != team) continue;
        legions++, might += legion->army->might;
        second = larger(second, smaller(first, legion->army->might)),
        first = larger(first, legion->army->might);
    }
    for (const Seat *seat = p->seats; seat < p->seats + p->seat_count; seat++)
        if (seat->team == team && seat->has_titan)
            titans++, score = at_least(score, seat->score), markers += seat->markers;
    float nearness = p->titans_teleport ? smaller(1, (float)score / rules->teleport_score) : 0;
    bool is_viewer = team == team_of(p, p->viewer);
    SET_FEATURES(features, TEAM_FEATURES,
        1, smaller(score / 500.f, 3), nearness * nearness, nearness == 1, score % 100 / 100.f,
        legions / 4.f - 1, log_of(legions + 1) - 1.5f, markers <= 0,
        2 * log_of(might + 1) - 4, might / 10 - 1, first / 2 - 1.5f, second / 2 - 1,
        titans - 1, p->is_twins, (rivals - 1) / 2.f, rivals == 1, at_most(p->turn, 50) / 20.f - 1,
        is_viewer, is_viewer && p->viewer_is_next, p->viewer_is_next);
}

static float score_of(const Player *player, Position *p, int team) {
    const Network *network = &player->networks->chance;
    float inputs[2 * UNITS + TEAM_FEATURES] = {0}, features[CONTACT_FEATURES];
    int angels[MOST_SEATS] = {0};
    count_angels(p, angels);
    EACH_LEGION(p, legion) {
        if (team_of(p, legion->seat) != team) continue;
        int group = !legion->army->titan_power;
        if (legion->is_stale) {
            int contact = contact_inputs(p, legion);
            memcpy(legion->units, legion->army->sums, sizeof legion->units);
            place_features(player->rules, legion, features);
            add_rows(legion->units, features, network->items[group] + ARMY_FEATURES * UNITS, PLACE_FEATURES);
            if (contact) {
                contact_features(player, p, legion, angels, features);
                add_rows(legion->units, features, network->items[group] + contact * UNITS, CONTACT_FEATURES);
            }
            rectify(legion->units);
            legion->is_stale = false;
        }
        for (int unit = 0; unit < UNITS; unit++)
            inputs[group * UNITS + unit] += legion->units[unit] * (group ? LEGION_SHARE : 1);
    }
    team_features(player->rules, p, team, inputs + 2 * UNITS);
    return outputs_of(network, inputs, 2 * UNITS + TEAM_FEATURES).of[0];
}

Chances chances_in(const Player *player, Position *p) {
    Chances chances = {{0}};
    float sum = 0;
    bool is_over = teams_playing(p) < 2;
    for (int team = 0; team < p->seat_count; team++) {
        if (!is_playing(p, team)) continue;
        if (p->is_stale[team] && !is_over)
            p->scores[team] = score_of(player, p, team), p->is_stale[team] = false;
        sum += chances.of[team] = is_over ? 1 : exp_of(p->scores[team] + p->confidence[team]);
    }
    for (int team = 0; sum > 0 && team < p->seat_count; team++) chances.of[team] /= sum;
    return chances;
}

void record_position(const Player *player, const Position *p, Examples *examples, float **targets) {
    int angels[MOST_SEATS] = {0}, case_number = examples->whole_count;
    count_angels(p, angels);
    for (int team = 0; team < p->seat_count; team++) {
        if (!is_playing(p, team)) continue;
        float whole[TEAM_FEATURES];
        team_features(player->rules, p, team, whole);
        targets[team] = record_whole(examples, case_number, whole, TEAM_FEATURES);
        EACH_LEGION(p, legion) {
            if (team_of(p, legion->seat) != team) continue;
            float features[LEGION_FEATURES] = {0};
            int contact = contact_inputs(p, legion), group = !legion->army->titan_power;
            memcpy(features, legion->army->features, sizeof legion->army->features);
            place_features(player->rules, legion, features + ARMY_FEATURES);
            if (contact) contact_features(player, p, legion, angels, features + contact);
            record_item(examples, group, group ? LEGION_SHARE : 1, features, LEGION_FEATURES);
        }
    }
}
