/* How a battle between two captains is likely to go. Changing a feature means training again. */
#include "masterboard.h"

void estimate_features(const Rules *rules, const Army *attacker, const Army *defender, int terrain, int entry,
                       int summons, float *features) {
    const InTerrain *home = &defender->in[terrain];
    const float *ground = rules->ground[terrain][entry];
    float angel = summons == NONE ? 0 : rules->kinds[summons].strength[terrain][ATTACKER];
    float recruit = home->reinforcement == NONE ? 0 : rules->kinds[home->reinforcement].might;
    float ours = attacker->in[terrain].strength[ATTACKER] + rules->newcomer_share[ATTACKER] * angel;
    float theirs = home->strength[DEFENDER], height = attacker->height, their_height = defender->height;
    float lead = 3 * log_of(ours / theirs), size = log_of((height + their_height) / 9);
    float titan = attacker->titan_might, their_titan = defender->titan_might;
    SET_FEATURES(features, ESTIMATE_FEATURES,
        1, lead, larger(-3, smaller(3, lead)) * size, size, log_of(height / their_height), log_of((ours + theirs) / 6),
        titan > 0, their_titan > 0, titan / ours, their_titan / theirs,
        titan > 0 ? smaller(3, theirs / their_height / titan) : 0,
        their_titan > 0 ? smaller(3, ours / height / their_titan) : 0,
        angel / ours, recruit / theirs, angel / ours * (height >= MAX_HEIGHT),
        recruit / theirs * (their_height >= MAX_HEIGHT), 1 / height, 1 / their_height,
        ground[0], ground[1], ground[2], ground[3], ground[4]);
}

Forecast forecast_of(const Player *player, const Army *attacker, const Army *defender, int terrain, int entry,
                     int summons) {
    float features[ESTIMATE_FEATURES];
    if (!attacker || !defender) return (Forecast){{attacker != NULL, defender != NULL}};
    estimate_features(player->rules, attacker, defender, terrain, entry, summons, features);
    Outputs likely = as_outcome(outputs_of(&player->networks->estimate, features, ESTIMATE_FEATURES));
    return (Forecast){{likely.of[0], likely.of[1]}, {likely.of[2], likely.of[3]}};
}
