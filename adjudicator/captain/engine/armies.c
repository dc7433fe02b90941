/* What a legion's characters are worth: their strength, and the ladders that they can climb. */
#include <stdlib.h>

#include "masterboard.h"

#define NEVER 3

Player *new_player(const Rules *rules, const Networks *networks, Style style, uint64_t seed) {
    Player *player = calloc(1, sizeof *player);
    if (!player) abort();
    player->rules = rules, player->networks = networks, player->style = style, player->random = seed;
    return player;
}

void free_player(Player *player) {
    for (int bucket = 0; bucket < BUCKETS; bucket++)
        for (Army *army = player->armies[bucket], *next; army; army = next) {
            next = army->next;
            free(army);
        }
    free(player);
}

/* How many more characters a legion needs to muster a terrain's recruit, or NEVER. `held` is sorted. */
static int lacking_for(const Terrain *terrain, int offer, const uint8_t *held, int height) {
    int lacking = NEVER;
    for (int i = 0, alike = 0; i < height; i++) {
        int needed = terrain->needed[offer][held[i]];
        alike = i && held[i] == held[i - 1] ? alike + 1 : 1;
        lacking = at_most(lacking, needed ? needed - alike : NEVER);
    }
    return at_least(0, lacking);
}

static void sort_kinds(const uint8_t *held, int height, uint8_t *sorted) {
    for (int i = 0, at; i < height; i++) {
        for (at = i; at && sorted[at - 1] > held[i]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = held[i];
    }
}

int recruits_for(const Terrain *terrain, const uint8_t *held, int height, int *recruits) {
    uint8_t sorted[MOST_PIECES];
    int count = 0;
    sort_kinds(held, height, sorted);
    for (int offer = 0; offer < terrain->offered_count; offer++)
        if (!lacking_for(terrain, offer, sorted, height)) recruits[count++] = terrain->offered[offer];
    return count;
}

/* A recruit counts for more if it brings the legion nearer to the next rung. */
static float gain_of(const Kind *kind, int count) {
    float nearness = count <= kind->next_needs ? (float)count / kind->next_needs : 0;
    return kind->promise + larger(0, kind->next_promise - kind->promise) * nearness * nearness / 2;
}

/* The kinds that a legion does not hold, by how many characters it lacks to muster them: the best promise,
 * and the sum of the promises by how easily their terrains are reached. */
typedef struct {
    float best[NEVER + 1], sum[NEVER + 1];
} Rungs;

static InTerrain in_terrain(const Rules *rules, const Position *p, const Army *army, const uint8_t *counts,
                            int terrain, Rungs *rungs) {
    const Terrain *offers = &rules->terrains[terrain];
    InTerrain in = {.recruit = NONE, .reinforcement = NONE};
    for (int offer = 0; offer < offers->offered_count; offer++) {
        int recruit = offers->offered[offer], lacking = lacking_for(offers, offer, army->held, army->height);
        const Kind *kind = &rules->kinds[recruit];
        if (!p->supply[recruit]) continue;
        if (!counts[recruit]) {
            rungs->best[lacking] = larger(rungs->best[lacking], kind->promise);
            rungs->sum[lacking] += offers->ease * kind->promise * kind->promise;
        }
        if (lacking) continue;
        float gain = gain_of(kind, counts[recruit] + 1);
        if (gain > in.gain) in.gain = gain, in.recruit = recruit;
        if (!counts[recruit]) in.climb = larger(in.climb, kind->promise * kind->promise);
        in.reinforcement = at_least(in.reinforcement, recruit);
    }
    for (int side = ATTACKER; side <= DEFENDER; side++)
        for (int i = 0; i < army->height; i++) {
            const Kind *kind = &rules->kinds[army->held[i]];
            float growth = army->held[i] == rules->titan ? army->titan_might / kind->might : 1;
            in.strength[side] += growth * kind->strength[terrain][side];
        }
    if (in.reinforcement != NONE)
        in.strength[DEFENDER] +=
            rules->newcomer_share[DEFENDER] * rules->kinds[in.reinforcement].strength[terrain][DEFENDER];
    return in;
}

static void describe(const Rules *rules, const Rungs *rungs, Army *army) {
    float strongest = 0, weakest_two = 0, shooting = 0, promises = 0, best_promise = 0, musters = 0;
    const float *best = rungs->best, *sum = rungs->sum;
    int height = army->height, pairs = 0, triples = 0;
    for (int i = 0, alike = 0; i < height && army->held[i] != rules->titan; i++) {
        const Kind *kind = &rules->kinds[army->held[i]];
        alike = i && army->held[i] == army->held[i - 1] ? alike + 1 : 1;
        strongest = kind->might, promises += kind->promise,
        best_promise = larger(best_promise, kind->promise);
        weakest_two += i < 2 ? kind->might : 0, shooting += kind->shoots ? kind->might : 0;
        pairs += alike == 2, triples += alike == 3;
    }
    for (int terrain = 0; terrain < rules->terrain_count; terrain++)
        musters += rules->terrains[terrain].ease * army->in[terrain].gain;
    SET_FEATURES(army->features, ARMY_FEATURES,
        1, height / 2.f - 2.5f, height >= 7, height == 6, height == 3, height <= 2,
        army->might / 2 - 1, log_of(army->might), strongest, weakest_two, army->value / 50.f - 1,
        army->angel != NONE, army->has_lord, shooting / 2, log_of(1 + army->titan_might),
        promises / 2 - 1, best_promise, best[0], best[1], best[2], sum[0], sum[1], sum[2],
        musters, pairs / 2.f, triples);
}

static void fill(const Player *player, const Position *p, Army *army) {
    const Rules *rules = player->rules;
    float growth = (float)army->titan_power / rules->kinds[rules->titan].power;
    army->titan_might = rules->kinds[rules->titan].might * growth * sqrtf(growth);
    uint8_t counts[MOST_KINDS] = {0};
    Rungs rungs = {0};
    army->angel = NONE;
    for (int i = 0; i < army->height; i++) {
        const Kind *kind = &rules->kinds[army->held[i]];
        bool is_titan = army->held[i] == rules->titan;
        army->value += is_titan ? army->titan_power * kind->skill : kind->value;
        army->might += is_titan ? army->titan_might : kind->might;
        counts[army->held[i]]++;
        army->has_lord |= kind->is_lord;
        if (kind->is_angel) army->angel = army->held[i];
    }
    for (int terrain = 0; terrain < rules->terrain_count; terrain++)
        army->in[terrain] = in_terrain(rules, p, army, counts, terrain, &rungs);
    describe(rules, &rungs, army);
    add_rows(army->sums, army->features, player->networks->chance.items[!army->titan_power], ARMY_FEATURES);
}

const Army *army_of(Player *player, const Position *p, int seat, const uint8_t *held, int height) {
    const Rules *rules = player->rules;
    uint8_t sorted[MOST_HELD] = {0};
    uint64_t key;
    height = at_most(height, MOST_HELD);
    if (!height) return NULL;
    sort_kinds(held, height, sorted);
    bool has_titan = sorted[height - 1] == rules->titan;
    int power = has_titan ? rules->kinds[rules->titan].power + p->seats[seat].score / 100 : 0;
    memcpy(&key, sorted, sizeof key);
    Army **bucket = &player->armies[(hash_of(key + power) ^ p->gone) % BUCKETS], *army;
    for (army = *bucket; army; army = army->next)
        if (army->key == key && army->height == height && army->titan_power == power && army->gone == p->gone)
            return army;
    if (!(army = malloc(sizeof *army + rules->terrain_count * sizeof(InTerrain)))) abort();
    *army = (Army){*bucket, player, key, p->gone, .height = height, .titan_power = power};
    memcpy(army->held, sorted, sizeof sorted);
    fill(player, p, army);
    return *bucket = army;
}

const Army *with_kind(Player *player, const Position *p, const Legion *legion, int kind) {
    uint8_t held[MOST_HELD + 1];
    memcpy(held, legion->army->held, MOST_HELD);
    held[legion->army->height] = kind;
    return army_of(player, p, legion->seat, held, legion->army->height + 1);
}

const Army *without_place(Player *player, const Position *p, const Legion *legion, int place) {
    uint8_t held[MOST_HELD];
    memcpy(held, legion->army->held, MOST_HELD);
    held[place] = held[legion->army->height - 1];
    return army_of(player, p, legion->seat, held, legion->army->height - 1);
}
