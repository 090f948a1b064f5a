/* Matches between ann and bob, whose actions come from a function. */
#pragma once

#include "engine/start.h"
#include "film/film.h"
#include "replay/file.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)

typedef Action (*Plan)(const Match *match, int side, uint64_t *random);

static inline Replay *play(Plan plan, const Rules *rules, int64_t seed) {
    Replay *replay = replay_new();
    uint64_t random = (uint64_t)seed;
    replay->rules = *rules;
    replay_set_bot(replay, 0, (Contestant){"ann", "", ""});
    replay_set_bot(replay, 1, (Contestant){"bob", "", ""});
    replay->start = start_from_seed(rules, seed);
    Match match = match_begin(rules, &replay->start);
    while (!match.over) {
        Decision decisions[SIDES];
        for (int side = 0; side < SIDES; side++) {
            Action action = plan(&match, side, &random);
            decisions[side] = action_is_valid(&action) ? (Decision){action}
                                                       : (Decision){.conduct = CONDUCT_FAULT};
        }
        Tick tick = match_step(&match, decisions);
        arrput(replay->ticks, tick);
    }
    replay->result = match.result;
    return replay;
}

static inline Action approach(const Match *match, int side) {
    return (Action){ACTION_MOVE_AND_ROTATE,
                    .vector = vector_subtract(match->world.fighters[1 - side].position,
                                              match->world.fighters[side].position)};
}
