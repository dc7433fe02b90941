/* Splits, for the turns that the captain only imagines. */
#include "masterboard.h"

#define LEAST_HEIGHT 6
/* Those who leave are among this many of the weakest. */
#define WEAKEST 5

static void split(Player *player, Position *p, int index, int leaving) {
    const Legion *legion = &p->legions[index];
    uint8_t parts[2][MOST_HELD];
    int heights[2] = {0};
    for (int i = 0; i < legion->army->height; i++) {
        int part = leaving >> i & 1;
        parts[part][heights[part]++] = legion->army->held[i];
    }
    set_army(p, index, army_of(player, p, legion->seat, parts[0], heights[0]));
    add_legion(p, army_of(player, p, legion->seat, parts[1], heights[1]), legion->seat, legion->land);
}

/* Of equal characters the first leave, so that no split is tried twice. */
static bool is_worth_trying(const Army *army, int leaving) {
    for (int i = 1; i < WEAKEST; i++)
        if (army->held[i] == army->held[i - 1] && (leaving >> (i - 1) & 3) == 2) return false;
    return __builtin_popcount(leaving) == 2 || __builtin_popcount(leaving) == 3;
}

/* The mover has to be the viewer, and next. */
void make_splits(Player *player, Position *p) {
    int team = team_of(p, p->mover);
    for (int index = 0, count = p->legion_count; index < count; index++) {
        const Army *army = p->legions[index].army;
        if (!army || p->legions[index].seat != p->mover || army->height < LEAST_HEIGHT) continue;
        if (p->seats[p->mover].markers <= 0 || p->legion_count == MOST_LEGIONS) return;
        float most =
            chances_in(player, p).of[team] + 2 * player->style.noise * (uniform(&player->random) - 0.2f);
        most -= player->style.spreading;
        int best = 0;
        for (int leaving = 0; leaving < 1 << WEAKEST; leaving++) {
            if (!is_worth_trying(army, leaving)) continue;
            Position after;
            copy_position(&after, p);
            split(player, &after, index, leaving);
            float chance =
                chances_in(player, &after).of[team] + player->style.noise * uniform(&player->random);
            if (chance > most) most = chance, best = leaving;
        }
        if (best) split(player, p, index, best);
    }
}
