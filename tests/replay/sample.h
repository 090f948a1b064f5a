/* A short replay with every kind of content. */
#pragma once

#include "engine/start.h"
#include "replay/file.h"

static inline Replay *sample_replay(void) {
    Replay *replay = replay_new();
    replay->rules = rules_standard();
    replay->seed = SEED_MAX;
    rules_set(&replay->rules, rule_find("arena_size"), 12.5);
    rules_set(&replay->rules, rule_find("max_ticks"), 8);
    replay_set_bot(replay, 0, (Contestant){"Zoë </script>", "a model", "00ff"});
    replay_set_bot(replay, 1, (Contestant){"other", "", "ff00"});
    replay->start = start_from_seed(&replay->rules, replay->seed);
    replay_add_note(replay, &(Note){TICK_LOAD, 1, CAUSE_PRINT, "", "hello \033[2J\n", ""});
    Match match = match_begin(&replay->rules, &replay->start);
    for (int i = 0; !match.over; i++) {
        Decision a = {.action.type = i % ACTION_TYPE_COUNT},
                 b = {.action.type = ACTION_ATTACK_RANGED, .conduct = i == 2};
        if (action_has_vector(a.action.type))
            a.action.vector = (Vector){0.1, -1.7e308};
        a.action.has_facing = a.action.type == ACTION_MOVE_AND_ROTATE;
        a.action.facing.x = a.action.has_facing ? -0.0 : 0;
        if (i == 2)
            replay_add_note(replay,
                            &(Note){i, 1, CAUSE_EXCEPTION, "bot.py:3", "KeyError", "Traceback"});
        Tick tick = match_step(&match, (Decision[]){a, b});
        arrput(replay->ticks, tick);
    }
    replay->result = match.result;
    return replay;
}
