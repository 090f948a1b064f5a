#include "film/misses.h"

bool miss_is_dodge(const Replay *replay, int tick, int side) {
    Tick otherwise = *replay_tick(replay, tick);
    StrikeOutcome outcome = tick_strike(&otherwise, side).outcome;
    if (outcome != STRIKE_RANGE && outcome != STRIKE_AIM)
        return false;
    otherwise.decisions[1 - side].action = (Action){.type = ACTION_IDLE};
    tick_resolve(&otherwise, &replay->rules, replay_world(replay, tick));
    return strike_landed(tick_strike(&otherwise, side).outcome);
}

const char *miss_word(const Replay *replay, int tick, int side) {
    static const char *const words[STRIKE_OUTCOME_COUNT] = {[STRIKE_NO_AMMUNITION] = "no ammo",
                                                            [STRIKE_COOLDOWN] = "reloading",
                                                            [STRIKE_RANGE] = "too far",
                                                            [STRIKE_AIM] = "off target",
                                                            [STRIKE_PARRIED] = "parried!"};
    const char *word = words[tick_strike(replay_tick(replay, tick), side).outcome];
    return !word ? "" : miss_is_dodge(replay, tick, side) ? "dodged" : word;
}
