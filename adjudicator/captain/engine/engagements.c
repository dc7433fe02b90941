/* Settles an engagement by the estimate, with its points, Angels and eliminations. */
#include "masterboard.h"

/* An attacker that is this sure to win leaves its Angel where it is, and so does one with no hope. */
#define NEEDS_NO_ANGEL 0.97f
#define HOPELESS 0.2f
/* Rarer endings are left out, unless a Titan dies in them. */
#define NEGLIGIBLE 0.02f

Engagement engagement_of(const Player *player, const Position *p, int attacker, int defender) {
    const Legion *own = &p->legions[attacker];
    Engagement engagement = {{attacker, defender}, NONE};
    int angel = NONE;
    EACH_LEGION(p, legion) {
        bool may_give =
            !p->summoned && legion != own && legion->seat == own->seat && !legion->army->titan_power;
        if (may_give && legion->army->angel > angel && enemy_at(p, legion->land, own->seat) == NONE)
            angel = legion->army->angel, engagement.donor = legion - p->legions;
    }
    int terrain = player->rules->lands[own->land].terrain;
    engagement.forecast =
        forecast_of(player, own->army, p->legions[defender].army, terrain, own->entry, angel);
    return engagement;
}

static void add_points(Player *player, Position *p, int seat, int points) {
    p->seats[seat].score += points;
    p->is_stale[team_of(p, seat)] = true;
    EACH_LEGION(p, legion)
        if (legion->seat == seat && legion->army->titan_power)
            set_army(p, legion - p->legions,
                     army_of(player, p, seat, legion->army->held, legion->army->height));
}

static void reward(Player *player, Position *p, int winner, int points) {
    const Rules *rules = player->rules;
    int seat = p->legions[winner].seat, before = p->seats[seat].score, passed = 0;
    add_points(player, p, seat, points);
    /* The best Angel comes first, and its thresholds are also those of the lesser ones. */
    for (int n = 0; n < rules->angel_count; n++) {
        int earned = (before + points) / rules->angel_points[n] - before / rules->angel_points[n];
        for (; passed < at_most(earned, MAX_HEIGHT); passed++)
            add_recruit(player, p, winner, rules->angels[n]);
    }
}

static void return_to_supply(const Rules *rules, Position *p, int kind) {
    if (rules->kinds[kind].returns) set_supply(p, kind, p->supply[kind] + 1);
}

static void destroy(const Rules *rules, Position *p, int legion) {
    const Army *army = p->legions[legion].army;
    for (int i = 0; i < army->height; i++) return_to_supply(rules, p, army->held[i]);
    if (army->titan_power) p->seats[p->legions[legion].seat].has_titan = false;
    remove_legion(p, legion);
}

/* Puts out a seat that has lost its Titan, or a pair that has too few legions left. */
static void eliminate(Player *player, Position *p, int seat, int slayer) {
    int team = team_of(p, seat), legions = 0, value = 0;
    EACH_LEGION(p, legion) legions += team_of(p, legion->seat) == team;
    if (is_playing(p, team) && !(p->is_twins && legions <= 1)) return;
    EACH_LEGION(p, legion)
        if (team_of(p, legion->seat) == team) {
            value += legion->army->value;
            destroy(player->rules, p, legion - p->legions);
        }
    if (p->seats[slayer].has_titan) add_points(player, p, slayer, value / 2);
    p->seats[slayer].markers += p->seats[seat].markers;
    view_as(player, p, p->viewer, p->viewer_is_next);
}

/* The weak die sooner, but not only they. With no `random`, it takes the likely number and the likely ones.
 */
static void take_toll(Player *player, Position *p, int winner, float toll, Random *random) {
    const Legion *legion = &p->legions[winner];
    int height = legion->army->height, deaths = random ? 0 : (int)(toll * height + p->rounding);
    for (int n = 0; random && n < height; n++) deaths += uniform(random) < toll;
    for (deaths = at_most(deaths, height - 1); deaths > 0; deaths--) {
        int mortal = legion->army->height - (legion->army->titan_power > 0), place = mortal / 3;
        if (random) place = below(random, mortal), place = at_most(place, below(random, mortal));
        return_to_supply(player->rules, p, legion->army->held[place]);
        set_army(p, winner, without_place(player, p, legion, place));
    }
}

static int summon(Player *player, Position *p, int donor) {
    const Legion *legion = &p->legions[donor];
    int angel = legion->army->angel, place = 0;
    while (legion->army->held[place] != angel) place++;
    if (legion->army->height == 1)
        remove_legion(p, donor);
    else
        set_army(p, donor, without_place(player, p, legion, place));
    p->summoned = true;
    return angel;
}

void end_by_luck(Player *player, Position *p, const Engagement *engagement, int ending, Random *random) {
    const Forecast *forecast = &engagement->forecast;
    const int *legions = engagement->legions;
    int seats[2] = {p->legions[legions[0]].seat, p->legions[legions[1]].seat};
    int side = ending == FLIGHT ? ATTACKER : ending;
    if (!p->legions[legions[0]].army || !p->legions[legions[1]].army) return; /* a GM has emptied one */
    bool may_summon =
        engagement->donor != NONE && ending != FLIGHT && forecast->wins[ATTACKER] < NEEDS_NO_ANGEL;
    if (may_summon && side != ATTACKER && forecast->wins[ATTACKER] > HOPELESS)
        return_to_supply(player->rules, p, summon(player, p, engagement->donor));
    if (ending == BOTH_DIE) {
        for (int each = ATTACKER; each <= DEFENDER; each++) destroy(player->rules, p, legions[each]);
    } else {
        const Legion *winner = &p->legions[legions[side]];
        int points = p->legions[legions[!side]].army->value / (ending == FLIGHT ? 2 : 1);
        destroy(player->rules, p, legions[!side]);
        if (ending != FLIGHT) take_toll(player, p, legions[side], forecast->toll[side], random);
        if (side == DEFENDER) {
            int terrain = player->rules->lands[winner->land].terrain;
            add_recruit(player, p, legions[side], winner->army->in[terrain].recruit);
        } else if (may_summon && winner->army->height < MAX_HEIGHT) {
            int angel = summon(player, p, engagement->donor);
            set_army(p, legions[side], with_kind(player, p, winner, angel));
        }
        reward(player, p, legions[side], points);
    }
    for (int each = ATTACKER; each <= DEFENDER; each++)
        if (each != side) eliminate(player, p, seats[each], seats[!each]);
}

void end_engagement(Player *player, Position *p, const Engagement *engagement, int ending) {
    end_by_luck(player, p, engagement, ending, NULL);
}

static Chances chances_after(Player *player, const Position *p, const Engagement *engagement, int ending) {
    Position after;
    copy_position(&after, p);
    end_engagement(player, &after, engagement, ending);
    muster(player, &after, engagement->legions[ATTACKER], false);
    return chances_in(player, &after);
}

Endings endings_of(Player *player, const Position *p, const Engagement *engagement) {
    const Legion *attacker = &p->legions[engagement->legions[0]],
                 *defender = &p->legions[engagement->legions[1]];
    const float *wins = engagement->forecast.wins;
    Endings endings = {{wins[ATTACKER], wins[DEFENDER], larger(0, 1 - wins[ATTACKER] - wins[DEFENDER])}};
    float sum = 0;
    for (int ending = ATTACKER; ending <= BOTH_DIE; ending++) {
        if (endings.chance[ending] < NEGLIGIBLE && !attacker->army->titan_power &&
            !defender->army->titan_power)
            endings.chance[ending] = 0;
        sum += endings.chance[ending];
    }
    for (int ending = ATTACKER; ending <= BOTH_DIE; ending++) {
        if (!(endings.chance[ending] /= sum)) continue;
        endings.after[ending] = chances_after(player, p, engagement, ending);
        for (int team = 0; team < MOST_SEATS; team++)
            endings.expected.of[team] += endings.chance[ending] * endings.after[ending].of[team];
    }
    if (defender->army->has_lord || wins[ATTACKER] < HOPELESS) return endings;
    Chances fled = chances_after(player, p, engagement, FLIGHT);
    int team = team_of(p, defender->seat);
    if (fled.of[team] <= endings.expected.of[team]) return endings;
    return (Endings){.chance[FLIGHT] = 1, .after[FLIGHT] = fled, .expected = fled};
}
