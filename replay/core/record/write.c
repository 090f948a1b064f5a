/* Writes a replay's JSON directly as text. Building a JSON tree first would take as long as playing
 * the match. */
#include "replay/replay.h"

#include "core/json.h"
#include "record/keys.h"

/* Writes one of the engine's fixed names as a JSON string. Such names need no escaping. */
static inline void put_word(FILE *out, const char *before, const char *word) {
    put(out, before);
    put(out, "\"");
    put(out, word);
    put(out, "\"");
}

static void put_fields(FILE *out, const char *before, const Layout *layout, const void *record,
                       int revision) {
    put(out, before);
    for (const Field *field = layout->fields; field_is_in(field, revision); field++) {
        put_word(out, field == layout->fields ? "{" : ",", field->key);
        put_number(out, ":", field_get(field, record));
    }
    put(out, "}");
}

/* Writes the array of fighters. If the engine revision has more state, such as the hill, writes
 * that state next, as a separate "world" member. */
static void put_world(FILE *out, const World *world, int revision) {
    for (int side = 0; side < SIDES; side++)
        put_fields(out, side == 0 ? "[" : ",", &FIGHTER_LAYOUT, &world->fighters[side], revision);
    put(out, "]");
    if (field_is_in(WORLD_LAYOUT.fields, revision))
        put_fields(out, ",\"world\":", &WORLD_LAYOUT, world, revision);
}

static void put_action(FILE *out, const char *before, const Action *action) {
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

static void put_event(FILE *out, const Tick *tick, const TickEvent *event) {
    bool strike = event->type == EVENT_STRIKE, missed = strike && !strike_landed(event->outcome);
    put_word(out, "{\"type\":",
             strike && !missed ? STRIKE_NAMES[event->outcome] : EVENT_NAMES[event->type]);
    if (event->side != NO_SIDE)
        put_word(out, ",\"bot\":", WINNER_NAMES[event->side]);
    if (strike) {
        /* An untrusted replay may have a strike event on a tick whose action is not an attack. Such
         * a strike is written as a ranged attack. */
        const char *attack = ACTION_TABLE[tick->decisions[event->side].action.type].attack;
        put_word(out, ",\"attack\":", attack ? attack : ACTION_TABLE[ACTION_ATTACK_RANGED].attack);
    }
    if (missed)
        put_word(out, ",\"why\":", STRIKE_NAMES[event->outcome]);
    else if (event->side != NO_SIDE)
        put_number(out, ",\"damage\":", event->damage);
    put(out, "}");
}

static void put_events(FILE *out, const Tick *tick) {
    for (int i = 0; i < tick->events.count; i++) {
        put(out, i == 0 ? ",\"events\":[" : ",");
        put_event(out, tick, &tick->events.each[i]);
    }
    if (tick->events.count > 0)
        put(out, "]");
}

static void put_note(FILE *out, const Note *note) {
    put_word(out, "{\"bot\":", WINNER_NAMES[note->side]);
    if (note->cause != CAUSE_PRINT) {
        put_word(out, ",\"cause\":", CAUSE_NAMES[note->cause]);
        put_text(out, ",\"where\":", note->where);
    }
    put_text(out, note->cause == CAUSE_PRINT ? ",\"text\":" : ",\"message\":", note->text);
    if (note->cause != CAUSE_PRINT && *note->traceback)
        put_text(out, ",\"traceback\":", note->traceback);
    put(out, "}");
}

/* Writes one tick's notes as members of a JSON object, with one array for each kind of note.
 * Advances `next` past those notes. */
static void put_notes(FILE *out, const char *before, const Replay *replay, int tick, int *next) {
    int first = *next;
    while (*next < arrlen(replay->notes) && replay->notes[*next].tick == tick)
        ++*next;
    for (NoteKind kind = 0; kind < NOTE_KIND_COUNT; kind++) {
        int count = 0;
        for (int i = first; i < *next; i++) {
            if (cause_kind(replay->notes[i].cause) != kind)
                continue;
            if (count == 0)
                put_word(out, before, NOTE_KEYS[kind]);
            put(out, count++ ? "," : ":[");
            put_note(out, &replay->notes[i]);
            before = ",";
        }
        put(out, count ? "]" : "");
    }
}

/* Writes one tick's marks, and advances `next` past them. */
static void put_marks(FILE *out, const Replay *replay, int tick, int *next) {
    int first = *next;
    for (; *next < arrlen(replay->marks) && replay->marks[*next].tick == tick; ++*next) {
        const Mark *mark = &replay->marks[*next];
        put_word(out,
                 *next == first ? ",\"marks\":[{\"bot\":" : ",{\"bot\":", WINNER_NAMES[mark->side]);
        put_word(out, ",\"shape\":", SHAPE_NAMES[mark->shape]);
        for (int i = 0; i < shape_number_count(mark->shape); i++)
            put_number(out, i == 0 ? ",\"numbers\":[" : ",", mark->numbers[i]);
        put(out, "]");
        if (*mark->colour)
            put_text(out, ",\"color\":", mark->colour);
        if (*mark->text)
            put_text(out, ",\"text\":", mark->text);
        put(out, "}");
    }
    if (*next > first)
        put(out, "]");
}

static void put_tick(FILE *out, const Replay *replay, int index, int *next_note) {
    const Tick *tick = replay_tick(replay, index);
    put_action(out, "{\"actions\":[", &tick->decisions[0].action);
    put_action(out, ",", &tick->decisions[1].action);
    put(out, "],\"after\":");
    put_world(out, &tick->after, replay->rules.revision);
    put_events(out, tick);
    put_notes(out, ",", replay, index, next_note);
}

char *rules_to_text(const Rules *rules) {
    Collector text;
    collector_open(&text);
    for (const Rule *rule = RULE_TABLE; rule < RULE_TABLE + RULE_COUNT; rule++) {
        if (!rules_have(rules, rule))
            continue;
        put_word(text.out, rule == RULE_TABLE ? "{" : ",", rule->key);
        put_number(text.out, ":", rules_get(rules, rule));
    }
    put(text.out, "}");
    return collector_close(&text);
}

static void put_setting(FILE *out, const Replay *replay) {
    OWNED char *rules = rules_to_text(&replay->rules);
    put_number(out, "{\"format\":", REPLAY_FORMAT);
    put_number(out, ",\"engine_revision\":", replay->rules.revision);
    if (replay->python)
        put_text(out, ",\"python\":", replay->python);
    put(out, ",\"rules\":");
    put(out, rules);
    put_number(out, ",\"angles\":{\"cone_cos\":", replay->rules.angles.cone_cos);
    put_number(out, ",\"turn_cos\":", replay->rules.angles.turn_cos);
    put_number(out, ",\"turn_sin\":", replay->rules.angles.turn_sin);
    put_number(out, "},\"seed\":", (double)replay->seed);
    if (replay->random_seeds.are_secret) {
        put_number(out, ",\"random_seeds\":[", (double)replay->random_seeds.of[0]);
        put_number(out, ",", (double)replay->random_seeds.of[1]);
        put(out, "]");
    }
    for (int side = 0; side < SIDES; side++) {
        const Contestant *bot = &replay->bots[side];
        put_text(out, side == 0 ? ",\"bots\":[{\"name\":" : "},{\"name\":", bot->name);
        put_text(out, ",\"llm\":", bot->llm);
        put_text(out, ",\"source_hash\":", bot->source_hash);
    }
    put(out, "}]");
}

static void put_result(FILE *out, const Result *result) {
    put_word(out, ",\"result\":{\"winner\":", WINNER_NAMES[result->winner]);
    put_word(out, ",\"reason\":", REASON_NAMES[result->reason]);
    put_number(out, ",\"ticks\":", result->ticks);
    put_number(out, ",\"hp\":[", result->hp[0]);
    put_number(out, ",", result->hp[1]);
    put_number(out, "],\"faults\":[", result->faults[0]);
    put_number(out, ",", result->faults[1]);
    put(out, "]}");
}

void replay_write(FILE *out, const Replay *replay) {
    int next_note = 0, next_mark = 0;
    put_setting(out, replay);
    put_result(out, &replay->result);
    put(out, ",\"start\":");
    put_world(out, &replay->start, replay->rules.revision);
    put_notes(out, ",\"load\":{", replay, TICK_LOAD, &next_note);
    put(out, next_note > 0 ? "},\"ticks\":[" : ",\"ticks\":[");
    for (int tick = 0; tick < replay_length(replay); tick++) {
        put(out, tick == 0 ? "\n" : ",\n");
        put_tick(out, replay, tick, &next_note);
        put_marks(out, replay, tick, &next_mark);
        put(out, "}");
    }
    put(out, "]}\n");
}
