#include "format/read_parts.h"

#include "engine/start.h"
#include "record/keys.h"
#include "support/text.h"

#include <math.h>

/* A replay is rejected if a coordinate, HP or count is larger than this, so that the drawing code
 * cannot overflow. Every real match stays within this limit, whatever its rules. */
static const double LARGEST = 1e9;

/* A replay is rejected if one tick has more faults, more warnings or more prints than this. The
 * limit is high enough for both bots in any real match. */
enum { MOST_NOTES_OF_A_KIND = 200 };

static bool fail_at(const char *key, GError **error) {
    return fail(error, FAILURE_INPUT, "'%s' is missing or has a value that no match can have", key);
}

static bool in_range(const json_t *value, double least, double most) {
    return json_is_number(value) && json_number_value(value) >= least &&
           json_number_value(value) <= most;
}

static bool is_count(const json_t *value, double most) {
    return in_range(value, 0, most) && json_number_value(value) == floor(json_number_value(value));
}

static bool read_real(json_t *object, const char *key, double most, double *real, GError **error) {
    json_t *value = json_object_get(object, key);
    *real = json_number_value(value);
    return in_range(value, -most, most) || fail_at(key, error);
}

static bool read_count(json_t *object, const char *key, int *count, GError **error) {
    json_t *value = json_object_get(object, key);
    if (!is_count(value, LARGEST))
        return fail_at(key, error);
    *count = (int)json_number_value(value);
    return true;
}

static const char *text_at(json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool read_word(json_t *object, const char *key, const char *const *words, int count,
                      int *index, GError **error) {
    *index = text_index(text_at(object, key), words, count);
    return *index >= 0 || fail_at(key, error);
}

static bool read_pair(json_t *object, const char *key, json_t *pair[SIDES], GError **error) {
    json_t *array = json_object_get(object, key);
    for (int side = 0; side < SIDES; side++)
        pair[side] = json_array_get(array, side);
    return json_array_size(array) == SIDES || fail_at(key, error);
}

/* Reads a layout's fields into `record`. Fields added after revision 1 are optional, because the
 * file's revision may not be known yet: its ticks can come before its revision number. */
static bool read_fields(json_t *object, const Layout *layout, void *record, GError **error) {
    for (const Field *field = layout->fields; field->key; field++) {
        json_t *value = json_object_get(object, field->key);
        bool fits = field->type == FIELD_REAL ? in_range(value, -LARGEST, LARGEST)
                                              : is_count(value, LARGEST);
        if (!fits && (value || field->since == 1))
            return fail_at(field->key, error);
        field_set(field, record, json_number_value(value));
    }
    return true;
}

static bool read_world(json_t *object, const char *key, World *world, GError **error) {
    json_t *pair[SIDES];
    return read_pair(object, key, pair, error) &&
           read_fields(pair[0], &FIGHTER_LAYOUT, &world->fighters[0], error) &&
           read_fields(pair[1], &FIGHTER_LAYOUT, &world->fighters[1], error) &&
           read_fields(json_object_get(object, "world"), &WORLD_LAYOUT, world, error);
}

static bool read_action(json_t *object, Action *action, GError **error) {
    ActionType type = action->type = action_find(text_at(object, "type"));
    if (type == ACTION_TYPE_COUNT)
        return fail_at("type", error);
    action->has_facing = action_takes_facing(type) && (json_object_get(object, "facing_dx") ||
                                                       json_object_get(object, "facing_dy"));
    if (action_has_vector(type) && !(read_real(object, "dx", DBL_MAX, &action->vector.x, error) &&
                                     read_real(object, "dy", DBL_MAX, &action->vector.y, error)))
        return false;
    return !action->has_facing ||
           (read_real(object, "facing_dx", DBL_MAX, &action->facing.x, error) &&
            read_real(object, "facing_dy", DBL_MAX, &action->facing.y, error));
}

static bool read_event(json_t *object, Tick *tick, GError **error) {
    int type = text_index(text_at(object, "type"), EVENT_NAMES, EVENT_TYPE_COUNT),
        outcome = STRIKE_NONE;
    TickEvent event = {.type = type < 0 ? EVENT_STRIKE : type, .side = NO_SIDE};
    bool missed = type == EVENT_STRIKE;
    if (type != EVENT_COLLISION &&
        !(read_word(object, "bot", WINNER_NAMES, SIDES, &event.side, error) &&
          (event.type != EVENT_STRIKE || read_word(object, missed ? "why" : "type", STRIKE_NAMES,
                                                   STRIKE_OUTCOME_COUNT, &outcome, error)) &&
          (missed || read_real(object, "damage", LARGEST, &event.damage, error))))
        return false;
    event.outcome = outcome;
    if (event.type != EVENT_STRIKE || outcome != STRIKE_NONE)
        events_add(&tick->events, event);
    return true;
}

static bool read_note(json_t *object, NoteKind kind, Note *note, GError **error) {
    int cause = CAUSE_PRINT;
    if (!read_word(object, "bot", WINNER_NAMES, SIDES, &note->side, error) ||
        (kind != NOTE_LOG && !read_word(object, "cause", CAUSE_NAMES, CAUSE_COUNT, &cause, error)))
        return false;
    note->cause = cause;
    note->where = text_at(object, "where");
    note->text = text_at(object, kind == NOTE_LOG ? "text" : "message");
    note->traceback = text_at(object, "traceback");
    return cause_kind(note->cause) == kind || fail_at("cause", error);
}

static bool read_notes(Replay *replay, json_t *object, int tick, Decision decisions[SIDES],
                       GError **error) {
    for (NoteKind kind = 0; kind < NOTE_KIND_COUNT; kind++) {
        json_t *list = json_object_get(object, NOTE_KEYS[kind]);
        if (json_array_size(list) > MOST_NOTES_OF_A_KIND ||
            arrlen(replay->notes) > 6 * MAX_TICKS_LIMIT)
            return fail_at(NOTE_KEYS[kind], error);
        for (size_t i = 0; i < json_array_size(list); i++) {
            Note note = {.tick = tick};
            if (!read_note(json_array_get(list, i), kind, &note, error))
                return false;
            decisions[note.side].conduct =
                MAX(decisions[note.side].conduct, cause_conduct(note.cause));
            replay_add_note(replay, &note);
        }
    }
    return true;
}

static bool read_mark(json_t *object, Mark *mark, GError **error) {
    json_t *numbers = json_object_get(object, "numbers");
    int shape;
    if (!read_word(object, "bot", WINNER_NAMES, SIDES, &mark->side, error) ||
        !read_word(object, "shape", SHAPE_NAMES, SHAPE_COUNT, &shape, error))
        return false;
    mark->shape = shape;
    for (int i = 0; i < shape_number_count(mark->shape); i++) {
        if (!in_range(json_array_get(numbers, i), -LARGEST, LARGEST))
            return fail_at("numbers", error);
        mark->numbers[i] = json_number_value(json_array_get(numbers, i));
    }
    g_strlcpy(mark->colour, text_at(object, "color"), sizeof mark->colour);
    g_strlcpy(mark->text, text_at(object, "text"), sizeof mark->text);
    return true;
}

static bool read_marks(Replay *replay, json_t *list, GError **error) {
    if (json_array_size(list) > (size_t)SIDES * MOST_MARKS_A_TICK ||
        arrlen(replay->marks) + json_array_size(list) > (size_t)SIDES * MOST_MARKS)
        return fail_at("marks", error);
    for (size_t i = 0; i < json_array_size(list); i++) {
        Mark mark = {.tick = replay_length(replay)};
        if (!read_mark(json_array_get(list, i), &mark, error))
            return false;
        replay_add_mark(replay, &mark);
    }
    return true;
}

bool read_tick(Replay *replay, json_t *object, GError **error) {
    Tick tick = {0};
    json_t *actions[SIDES], *events = json_object_get(object, "events");
    if (!read_pair(object, "actions", actions, error) ||
        !read_action(actions[0], &tick.decisions[0].action, error) ||
        !read_action(actions[1], &tick.decisions[1].action, error) ||
        !read_world(object, "after", &tick.after, error) ||
        !read_notes(replay, object, replay_length(replay), tick.decisions, error) ||
        !read_marks(replay, json_object_get(object, "marks"), error))
        return false;
    for (size_t i = 0; i < json_array_size(events); i++)
        if (!read_event(json_array_get(events, i), &tick, error))
            return false;
    arrput(replay->ticks, tick);
    return true;
}

static bool read_result(json_t *object, Result *result, GError **error) {
    json_t *hp[SIDES], *faults[SIDES];
    int winner, reason;
    if (!read_word(object, "winner", WINNER_NAMES, WINNER_COUNT, &winner, error) ||
        !read_word(object, "reason", REASON_NAMES, REASON_COUNT, &reason, error) ||
        !read_count(object, "ticks", &result->ticks, error) ||
        !read_pair(object, "hp", hp, error) || !read_pair(object, "faults", faults, error))
        return false;
    result->winner = winner;
    result->reason = reason;
    for (int side = 0; side < SIDES; side++) {
        if (!in_range(hp[side], 0, LARGEST) || !is_count(faults[side], LARGEST))
            return fail_at("result", error);
        result->hp[side] = json_number_value(hp[side]);
        result->faults[side] = (int)json_number_value(faults[side]);
    }
    return true;
}

static bool read_bots(Replay *replay, json_t *head, GError **error) {
    json_t *bots[SIDES];
    if (!read_pair(head, "bots", bots, error))
        return false;
    for (int side = 0; side < SIDES; side++) {
        if (!*text_at(bots[side], "name"))
            return fail_at("name", error);
        replay_set_bot(replay, side,
                       (Contestant){.name = text_at(bots[side], "name"),
                                    .llm = text_at(bots[side], "llm"),
                                    .source_hash = text_at(bots[side], "source_hash")});
    }
    return true;
}

static bool read_rules(Rules *rules, json_t *head, GError **error) {
    json_t *angles = json_object_get(head, "angles");
    int revision = 1;
    if (json_object_get(head, "engine_revision") &&
        !read_count(head, "engine_revision", &revision, error))
        return false;
    if (!rules_from_json(json_object_get(head, "rules"), rules, error)) {
        rules->revision = revision; /* lets the caller report that the file is too new */
        return fail_within(error, "in 'rules': ");
    }
    if (!rules_set_revision(rules, revision))
        return fail(error, FAILURE_INPUT, "its rules have a key that revision %d lacks", revision);
    return !angles || (read_real(angles, "cone_cos", 1, &rules->angles.cone_cos, error) &&
                       read_real(angles, "turn_cos", 1, &rules->angles.turn_cos, error) &&
                       read_real(angles, "turn_sin", 1, &rules->angles.turn_sin, error));
}

bool read_format(json_t *head, GError **error) {
    json_t *format = json_object_get(head, "format");
    if (!is_count(format, LARGEST) || json_number_value(format) < 1)
        return fail(error, FAILURE_INPUT,
                    "this is JSON, but not a botarena replay: it has no 'format' number");
    return json_number_value(format) <= REPLAY_FORMAT ||
           fail(error, FAILURE_INPUT,
                "the replay has format %.0f, from a newer release; this one reads up to format %d: "
                "upgrade botarena",
                json_number_value(format), REPLAY_FORMAT);
}

static bool read_random_seeds(RandomSeeds *seeds, json_t *head, GError **error) {
    json_t *pair[SIDES];
    seeds->are_secret = json_object_get(head, "random_seeds") != NULL;
    if (!seeds->are_secret || !read_pair(head, "random_seeds", pair, error))
        return !seeds->are_secret;
    for (int side = 0; side < SIDES; side++) {
        if (!is_count(pair[side], (double)SEED_MAX))
            return fail_at("random_seeds", error);
        seeds->of[side] = (int64_t)json_number_value(pair[side]);
    }
    return true;
}

bool read_head(Replay *replay, json_t *head, GError **error) {
    json_t *seed = json_object_get(head, "seed");
    if (!is_count(seed, (double)SEED_MAX))
        return fail_at("seed", error);
    replay->seed = (int64_t)json_number_value(seed);
    replay_set_python(replay, text_at(head, "python"));
    return read_rules(&replay->rules, head, error) && read_bots(replay, head, error) &&
           read_random_seeds(&replay->random_seeds, head, error) &&
           read_world(head, "start", &replay->start, error) &&
           read_result(json_object_get(head, "result"), &replay->result, error) &&
           read_notes(replay, json_object_get(head, "load"), TICK_LOAD, (Decision[SIDES]){0},
                      error);
}
