/* Changes to a position. Each marks the legions and teams that `chances_in` has to judge again. */
#include "masterboard.h"

void copy_position(Position *to, const Position *from) {
    memcpy(to, from, offsetof(Position, legions) + from->legion_count * sizeof(Legion));
}

/* The viewer's Titan is judged again after any change, since its safety may hang on any legion. */
static void touch(Position *p, Legion *changed) {
    changed->is_stale = p->is_stale[team_of(p, changed->seat)] = true;
    EACH_LEGION(p, legion)
        if (legion->army->titan_power && team_of(p, legion->seat) == team_of(p, p->viewer))
            legion->is_stale = p->is_stale[team_of(p, legion->seat)] = true;
}

static void recount(Position *p, int land) {
    p->seats_at[land] = 0;
    EACH_LEGION(p, legion) p->seats_at[land] |= (legion->land == land) << legion->seat;
}

int add_legion(Position *p, const Army *army, int seat, int land) {
    if (p->legion_count == MOST_LEGIONS) return NONE;
    Legion *legion = &p->legions[p->legion_count];
    *legion = (Legion){army, seat, land};
    p->seats_at[land] |= !!army << seat;
    p->seats[seat].markers--;
    touch(p, legion);
    return p->legion_count++;
}

void set_army(Position *p, int legion, const Army *army) {
    Legion *changed = &p->legions[legion];
    changed->army = army;
    touch(p, changed);
    if (!army) recount(p, changed->land);
}

void remove_legion(Position *p, int legion) {
    p->seats[p->legions[legion].seat].markers++;
    set_army(p, legion, NULL);
}

void move_legion(Position *p, int legion, int land) {
    Legion *moving = &p->legions[legion];
    int origin = moving->land;
    moving->land = land, moving->moved = moving->may_muster = true;
    recount(p, origin);
    p->seats_at[land] |= 1 << moving->seat;
    touch(p, moving);
}

void set_supply(Position *p, int kind, int left) {
    if (!p->supply[kind] != !left) p->gone ^= hash_of(kind + 1);
    p->supply[kind] = at_most(left, UINT8_MAX);
}

void add_recruit(Player *player, Position *p, int legion, int kind) {
    if (kind == NONE || !p->supply[kind] || p->legions[legion].army->height >= MAX_HEIGHT) return;
    set_supply(p, kind, p->supply[kind] - 1);
    set_army(p, legion, with_kind(player, p, &p->legions[legion], kind));
}

int enemy_at(const Position *p, int land, int seat) {
    if (p->seats_at[land] & ~(1 << seat))
        EACH_LEGION(p, legion)
            if (legion->land == land && team_of(p, legion->seat) != team_of(p, seat))
                return legion - p->legions;
    return NONE;
}

bool is_playing(const Position *p, int team) {
    for (int seat = 0; seat < p->seat_count; seat++)
        if (team_of(p, seat) == team && p->seats[seat].has_titan) return true;
    return false;
}

int teams_playing(const Position *p) {
    int teams = 0;
    for (int seat = 0; seat < p->seat_count; seat++) teams |= p->seats[seat].has_titan << team_of(p, seat);
    return __builtin_popcount(teams);
}

void view_as(Player *player, Position *p, int seat, bool is_next) {
    p->viewer = seat, p->viewer_is_next = is_next;
    memset(p->is_stale, true, sizeof p->is_stale);
    EACH_LEGION(p, legion) {
        const Army *army = legion->army;
        if (army->player != player || army->gone != p->gone)
            legion->army = army_of(player, p, legion->seat, army->held, army->height);
        legion->is_stale = true;
    }
}

/* Legions are renumbered. */
void begin_next_turn(Position *p) {
    int kept = 0, seats = 0;
    EACH_LEGION(p, legion) {
        legion->moved = legion->may_muster = false;
        seats |= 1 << legion->seat;
        p->legions[kept++] = *legion;
    }
    p->legion_count = kept;
    p->teleported = p->summoned = p->spares_titan = false;
    do {
        p->mover = (p->mover + 1) % p->seat_count;
        p->turn += !p->mover;
    } while (seats && !(seats >> p->mover & 1));
}
