#include "play/rematch.h"

static int late_faults(const PlayedMatch *match) {
    return match->usage[0].late_faults + match->usage[1].late_faults;
}

bool rematch_is_due(const PlayedMatch *first) {
    return late_faults(first) > 0;
}

static bool was_late(const Replay *replay, int tick, int side) {
    for (int i = 0; i < arrlen(replay->notes); i++) {
        const Note *note = &replay->notes[i];
        if (note->tick == tick && note->side == side &&
            (note->cause == CAUSE_LATE || note->cause == CAUSE_STUCK))
            return true;
    }
    return false;
}

static bool same_decision(const Replay *first, const Replay *second, int tick, int side) {
    const Decision *then = &replay_tick(first, tick)->decisions[side],
                   *now = &replay_tick(second, tick)->decisions[side];
    return then->conduct == now->conduct && action_equal(&then->action, &now->action);
}

static bool parts_at_a_late_fault(const Replay *first, const Replay *second) {
    for (int tick = 0; tick < MIN(replay_length(first), replay_length(second)); tick++) {
        bool same_a = same_decision(first, second, tick, 0),
             same_b = same_decision(first, second, tick, 1);
        if (!same_a || !same_b)
            return (same_a || was_late(first, tick, 0)) && (same_b || was_late(first, tick, 1));
    }
    return replay_length(first) == 0; /* in the first match, a bot was late in loading */
}

bool rematch_stands(const PlayedMatch *first, const PlayedMatch *second) {
    return late_faults(second) < late_faults(first) &&
           parts_at_a_late_fault(first->replay, second->replay);
}
