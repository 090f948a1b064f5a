/* The compact form of a replay stores each tick's actions, and the reader recomputes the rest of
 * the tick. That takes almost no time, whereas parsing full ticks takes half as long as playing the
 * match. The form is one gzip stream that holds the replay's JSON without its ticks, a zero byte,
 * and the actions. Only the same release of botarena reads this form, and it is never stored. */
#include "format/gzip.h"
#include "replay/file.h"

#include <string.h>

/* The members are plain integers rather than enums or bools, so that reading arbitrary bytes into
 * them is never undefined behaviour. */
typedef struct {
    uint32_t type, has_facing;
    Vector vector, facing;
} CompactAction;

/* Returns true if the ticks can be recomputed from the actions alone. Faults, prints and marks on a
 * tick cannot be recomputed. */
static bool has_only_actions(const Replay *replay) {
    return arrlen(replay->marks) == 0 &&
           (arrlen(replay->notes) == 0 || arrlast(replay->notes).tick == TICK_LOAD);
}

GBytes *replay_to_compact(const Replay *replay) {
    if (!has_only_actions(replay))
        return replay_to_gzip(replay);
    Replay head = *replay;
    head.ticks = NULL;
    Collector brief;
    replay_write(collector_open(&brief), &head);
    fputc('\0', brief.out);
    for (int tick = 0; tick < replay_length(replay); tick++)
        for (int side = 0; side < SIDES; side++) {
            const Action *action = &replay_tick(replay, tick)->decisions[side].action;
            CompactAction sent = {.type = action->type,
                                  .has_facing = action->has_facing,
                                  .vector = action->vector,
                                  .facing = action->facing};
            fwrite(&sent, sizeof sent, 1, brief.out);
        }
    char *bytes = collector_close(&brief);
    g_autoptr(GBytes) plain = g_bytes_new_take(bytes, brief.size);
    return gzip_deflate(plain);
}

static bool take_action(const char **next, const char *end, Action *action) {
    CompactAction sent;
    if ((size_t)(end - *next) < sizeof sent)
        return false;
    memcpy(&sent, *next, sizeof sent);
    *next += sizeof sent;
    *action = (Action){.type = MIN(sent.type, ACTION_TYPE_COUNT),
                       .has_facing = sent.has_facing != 0,
                       .vector = sent.vector,
                       .facing = sent.facing};
    return action_is_valid(action);
}

static bool play_actions(Replay *replay, const char *next, const char *end) {
    Match match = match_begin(&replay->rules, &replay->start);
    while (next < end) {
        Decision decisions[SIDES] = {0};
        if (match.over || !take_action(&next, end, &decisions[0].action) ||
            !take_action(&next, end, &decisions[1].action))
            return false;
        Tick tick = match_step(&match, decisions);
        arrput(replay->ticks, tick);
    }
    return true;
}

Replay *replay_parse_compact(GBytes *bytes, GError **error) {
    g_autoptr(GBytes) plain = gzip_inflate_if_packed(bytes, REPLAY_MOST_BYTES, error);
    if (!plain)
        return NULL;
    gsize size;
    const char *start = g_bytes_get_data(plain, &size),
               *zero = size ? memchr(start, 0, size) : NULL;
    g_autoptr(GBytes) json = g_bytes_new_from_bytes(plain, 0, zero ? (gsize)(zero - start) : size);
    g_autoptr(Replay) replay = replay_parse(json, error);
    if (replay && zero && !play_actions(replay, zero + 1, start + size))
        return fail_null(error, FAILURE_INPUT, "its actions are not those of a match");
    return g_steal_pointer(&replay);
}
