#include "film/misses.h"

bool miss_is_dodge(const Replay *replay, int tick, int side) {
    Tick otherwise = *replay_tick(replay, tick);
    StrikeOutcome outcome = otherwise.strikes[side].outcome;
    if (outcome != STRIKE_RANGE && outcome != STRIKE_AIM)
        return false;
    otherwise.decisions[1 - side].action = (Action){.type = ACTION_IDLE};
    tick_resolve(&otherwise, &replay->rules, replay_before(replay, tick));
    return strike_landed(otherwise.strikes[side].outcome);
}

const char *miss_word(const Replay *replay, int tick, int side) {
    static const char *const words[STRIKE_OUTCOME_COUNT] = {[STRIKE_NO_AMMUNITION] = "no ammo",
                                                            [STRIKE_COOLDOWN] = "reloading",
                                                            [STRIKE_RANGE] = "too far",
                                                            [STRIKE_AIM] = "off target"};
    const char *word = words[replay_tick(replay, tick)->strikes[side].outcome];
    return !word ? "" : miss_is_dodge(replay, tick, side) ? "dodged" : word;
}
