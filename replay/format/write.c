/* Ticks hold only numbers and fixed words, and are written directly: building a JSON tree for them
 * costs as much as playing them. Whatever holds a bot's text goes through jansson. */
#include "replay/replay.h"

#include "format/gzip.h"
#include "format/keys.h"
#include "replay/rules_json.h"

#include <string.h>

/* Some sixty of these make a tick, so the usual case avoids the call into GLib. */
static inline void put(GString *out, const char *text) {
    gsize length = strlen(text);
    if (out->len + length < out->allocated_len) {
        memcpy(out->str + out->len, text, length + 1);
        out->len += length;
    } else {
        g_string_append_len(out, text, (gssize)length);
    }
}

static inline void put_number(GString *out, const char *before, double number) {
    put(out, before);
    append_exact_number(out, number);
}

static inline void put_word(GString *out, const char *before, const char *word) {
    put(out, before);
    g_string_append_c(out, '"');
    put(out, word);
    g_string_append_c(out, '"');
}

static int append_dumped(const char *text, size_t size, void *out) {
    g_string_append_len(out, text, (gssize)size);
    return 0;
}

/* Takes over the value. ASCII alone, so that no control character of any set reaches a terminal. */
static void put_json(GString *out, const char *before, json_t *value) {
    put(out, before);
    json_dump_callback(value, append_dumped, out,
                       JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
    json_decref(value);
}

static void put_fields(GString *out, const char *before, const Layout *layout, const void *record,
                       int revision) {
    put(out, before);
    for (const Field *field = layout->fields; field_is_in(field, revision); field++) {
        put_word(out, field == layout->fields ? "{" : ",", field->key);
        put_number(out, ":", field_get(field, record));
    }
    put(out, "}");
}

/* The fighters, and then as a member of its own all else, if the revision has more. */
static void put_world(GString *out, const World *world, int revision) {
    for (int side = 0; side < SIDES; side++)
        put_fields(out, side == 0 ? "[" : ",", &FIGHTER_LAYOUT, &world->fighters[side], revision);
    put(out, "]");
    if (field_is_in(WORLD_LAYOUT.fields, revision))
        put_fields(out, ",\"world\":", &WORLD_LAYOUT, world, revision);
}

static void put_action(GString *out, const char *before, const Action *action) {
    put(out, before);
    put_word(out, "{\"type\":", ACTION_TABLE[action->type].name);
    if (action_has_vector(action->type)) {
        put_number(out, ",\"dx\":", action->vector.x);
        put_number(out, ",\"dy\":", action->vector.y);
    }
    if (action->has_facing) {
        put_number(out, ",\"facing_dx\":", action->facing.x);
        put_number(out, ",\"facing_dy\":", action->facing.y);
    }
    put(out, "}");
}

static void put_event(GString *out, const Tick *tick, const TickEvent *event) {
    bool strike = event->type == EVENT_STRIKE, missed = strike && !strike_landed(event->outcome);
    put_word(out, "{\"type\":",
             strike && !missed ? STRIKE_NAMES[event->outcome] : EVENT_NAMES[event->type]);
    if (event->side != NO_SIDE)
        put_word(out, ",\"bot\":", WINNER_NAMES[event->side]);
    if (strike) {
        /* A stranger's replay may have a strike with no attack. */
        const char *attack = ACTION_TABLE[tick->decisions[event->side].action.type].attack;
        put_word(out, ",\"attack\":", attack ? attack : ACTION_TABLE[ACTION_ATTACK_RANGED].attack);
    }
    if (missed)
        put_word(out, ",\"why\":", STRIKE_NAMES[event->outcome]);
    else if (event->side != NO_SIDE)
        put_number(out, ",\"damage\":", event->damage);
    put(out, "}");
}

static void put_events(GString *out, const Tick *tick) {
    for (int i = 0; i < tick->events.count; i++) {
        put(out, i == 0 ? ",\"events\":[" : ",");
        put_event(out, tick, &tick->events.each[i]);
    }
    if (tick->events.count > 0)
        put(out, "]");
}

static json_t *note_json(const Note *note) {
    if (note->cause == CAUSE_PRINT)
        return json_pack("{ss ss}", "bot", WINNER_NAMES[note->side], "text", note->text);
    return json_pack("{ss ss ss ss ss*}", "bot", WINNER_NAMES[note->side], "cause",
                     CAUSE_NAMES[note->cause], "where", note->where, "message", note->text,
                     "traceback", *note->traceback ? note->traceback : NULL);
}

/* The notes of one tick by kind, or NULL if it has none. Moves `next` past them. */
static json_t *notes_json(const Replay *replay, int tick, guint *next) {
    json_t *kinds = NULL;
    for (; *next < replay->notes->len && replay_note(replay, *next)->tick == tick; ++*next) {
        const Note *note = replay_note(replay, *next);
        const char *key = NOTE_KEYS[cause_kind(note->cause)];
        kinds = kinds ? kinds : json_object();
        if (!json_object_get(kinds, key))
            json_object_set_new(kinds, key, json_array());
        json_array_append_new(json_object_get(kinds, key), note_json(note));
    }
    return kinds;
}

/* Those of one tick. Moves `next` past them. */
static void put_marks(GString *out, const Replay *replay, int tick, guint *next) {
    guint first = *next;
    for (; *next < replay->marks->len && replay_mark(replay, *next)->tick == tick; ++*next) {
        const Mark *mark = replay_mark(replay, *next);
        put_word(out,
                 *next == first ? ",\"marks\":[{\"bot\":" : ",{\"bot\":", WINNER_NAMES[mark->side]);
        put_word(out, ",\"shape\":", SHAPE_NAMES[mark->shape]);
        for (int i = 0; i < shape_number_count(mark->shape); i++)
            put_number(out, i == 0 ? ",\"numbers\":[" : ",", mark->numbers[i]);
        put(out, "]");
        if (*mark->colour)
            put_json(out, ",\"color\":", json_string(mark->colour));
        if (*mark->text)
            put_json(out, ",\"text\":", json_string(mark->text));
        put(out, "}");
    }
    if (*next > first)
        put(out, "]");
}

static void put_tick(GString *out, const Replay *replay, int index, guint *next_note) {
    const Tick *tick = replay_tick(replay, index);
    put_action(out, "{\"actions\":[", &tick->decisions[0].action);
    put_action(out, ",", &tick->decisions[1].action);
    put(out, "],\"after\":");
    put_world(out, &tick->after, replay->rules.revision);
    put_events(out, tick);
    g_autoptr(json_t) notes = notes_json(replay, index, next_note);
    for (int kind = 0; notes && kind < NOTE_KIND_COUNT; kind++) {
        json_t *list = json_object_get(notes, NOTE_KEYS[kind]);
        if (list) {
            put_word(out, ",", NOTE_KEYS[kind]);
            put_json(out, ":", json_incref(list));
        }
    }
}

static void put_setting(GString *out, const Replay *replay) {
    g_autofree char *rules = rules_to_text(&replay->rules);
    put_number(out, "{\"format\":", REPLAY_FORMAT);
    put_number(out, ",\"engine_revision\":", replay->rules.revision);
    if (replay->python)
        put_json(out, ",\"python\":", json_string(replay->python));
    put(out, ",\"rules\":");
    put(out, rules);
    put_number(out, ",\"angles\":{\"cone_cos\":", replay->rules.angles.cone_cos);
    put_number(out, ",\"turn_cos\":", replay->rules.angles.turn_cos);
    put_number(out, ",\"turn_sin\":", replay->rules.angles.turn_sin);
    put_number(out, "},\"seed\":", (double)replay->seed);
    for (int side = 0; side < SIDES; side++) {
        const Contestant *bot = &replay->bots[side];
        put_json(out, side == 0 ? ",\"bots\":[" : ",",
                 json_pack("{ss ss ss}", "name", bot->name, "llm", bot->llm, "source_hash",
                           bot->source_hash));
    }
    put(out, "]");
}

static void put_result(GString *out, const Result *result) {
    put_word(out, ",\"result\":{\"winner\":", WINNER_NAMES[result->winner]);
    put_word(out, ",\"reason\":", REASON_NAMES[result->reason]);
    put_number(out, ",\"ticks\":", result->ticks);
    put_number(out, ",\"hp\":[", result->hp[0]);
    put_number(out, ",", result->hp[1]);
    put_number(out, "],\"faults\":[", result->faults[0]);
    put_number(out, ",", result->faults[1]);
    put(out, "]}");
}

GString *replay_to_json(const Replay *replay) {
    GString *out = g_string_sized_new(2048 + (gsize)replay->ticks->len * 384);
    guint next_note = 0, next_mark = 0;
    put_setting(out, replay);
    put_result(out, &replay->result);
    put(out, ",\"start\":");
    put_world(out, &replay->start, replay->rules.revision);
    json_t *load = notes_json(replay, TICK_LOAD, &next_note);
    if (load)
        put_json(out, ",\"load\":", load);
    put(out, ",\"ticks\":[");
    for (int tick = 0; tick < replay_length(replay); tick++) {
        put(out, tick == 0 ? "\n" : ",\n");
        put_tick(out, replay, tick, &next_note);
        put_marks(out, replay, tick, &next_mark);
        put(out, "}");
    }
    put(out, "]}\n");
    return out;
}

GBytes *replay_to_gzip(const Replay *replay) {
    g_autoptr(GString) json = replay_to_json(replay);
    return gzip_compress(json->str, json->len);
}
