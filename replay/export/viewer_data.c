#include "export/viewer_data.h"

#include "film/film.h"
#include "film/misses.h"
#include "replay/rules_json.h"
#include "replay/story.h"
#include "replay/tally.h"
#include "support/text.h"

#include <math.h>

/* Texts repeat from tick to tick, so each is kept once. */
typedef struct {
    json_t *texts, *places;
} Texts;

static json_t *text_number(const Texts *texts, const char *text) {
    g_autofree char *printable = g_strchomp(text_printable(text));
    if (!json_object_get(texts->places, printable)) {
        json_object_set_new(texts->places, printable,
                            json_integer((json_int_t)json_array_size(texts->texts)));
        json_array_append_new(texts->texts, json_string(printable));
    }
    return json_incref(json_object_get(texts->places, printable));
}

static json_t *rounded(double number, double parts) {
    return number_json(round(number * parts) / parts + 0.0);
}

/* A place is kept to a ten-thousandth of the arena or finer. */
static json_t *length_json(const Replay *replay, double length) {
    return rounded(length, replay->rules.arena_size >= 50 ? 1e2 : 1e4);
}

static json_t *frame_json(const Replay *replay, int position) {
    json_t *frame = json_array();
    for (int side = 0; side < SIDES; side++) {
        const Fighter *fighter = &replay_before(replay, position)[side];
        json_array_append_new(
            frame, json_pack("[ooooii]", length_json(replay, fighter->position.x),
                             length_json(replay, fighter->position.y),
                             rounded(atan2(fighter->facing.y, fighter->facing.x), 1e3),
                             rounded(fighter->hp, 1e4), fighter->cooldown, fighter->uses));
    }
    return frame;
}

/* To the bit, in half the room that their digits would take. */
static json_t *action_numbers_json(const Action *action) {
    const double numbers[] = {action->vector.x, action->vector.y, action->facing.x,
                              action->facing.y};
    gsize count = action->has_facing ? 4 : action_has_vector(action->type) ? 2 : 0;
    g_autofree char *text = g_base64_encode((const guchar *)numbers, count * sizeof *numbers);
    return json_string(text);
}

static json_t *act_json(const Texts *texts, const Replay *replay, int index, int side) {
    const Tick *tick = replay_tick(replay, index);
    const Action *action = &tick->decisions[side].action;
    TickEvent strike = tick_strike(tick, side);
    g_autofree char *act = story_act(tick, side);
    g_autofree char *miss = story_miss(replay, index, side);
    g_autofree char *told = g_strconcat(act, miss, NULL);
    json_t *packed = json_pack("[ooo]", text_number(texts, ACTION_TABLE[action->type].name),
                               text_number(texts, told), action_numbers_json(action));
    if (strike.outcome != STRIKE_NONE)
        json_array_append_new(packed,
                              json_pack("[ooo]", text_number(texts, STRIKE_NAMES[strike.outcome]),
                                        text_number(texts, miss_word(replay, index, side)),
                                        rounded(strike.damage, 1e4)));
    return packed;
}

static json_t *notes_json(const Texts *texts, const Replay *replay) {
    json_t *notes = json_array();
    for (guint i = 0; i < replay->notes->len; i++) {
        const Note *note = replay_note(replay, i);
        g_autofree char *text = g_strconcat(note->where, *note->where ? ": " : "", note->text,
                                            *note->traceback ? "\n" : "", note->traceback, NULL);
        json_array_append_new(notes, json_pack("[iiio]", note->tick, note->side,
                                               cause_kind(note->cause), text_number(texts, text)));
    }
    return notes;
}

static json_t *log_end_json(const Replay *replay, int side) {
    for (guint i = 0; i < replay->notes->len; i++)
        if (replay_note(replay, i)->cause == CAUSE_LOG_FULL && replay_note(replay, i)->side == side)
            return json_integer(replay_note(replay, i)->tick);
    return json_null();
}

static json_t *marks_json(const Texts *texts, const Replay *replay) {
    json_t *marks = json_array();
    for (guint i = 0; i < replay->marks->len; i++) {
        const Mark *mark = replay_mark(replay, i);
        json_t *packed = json_pack(
            "[iiooo]", mark->tick, mark->side, text_number(texts, SHAPE_NAMES[mark->shape]),
            text_number(texts, mark->colour), text_number(texts, mark->text));
        for (int number = 0; number < shape_number_count(mark->shape); number++)
            json_array_append_new(packed, number_json(mark->numbers[number]));
        json_array_append_new(marks, packed);
    }
    return marks;
}

static json_t *moments_json(const Film *film) {
    json_t *moments = json_array();
    for (guint i = 0; i < film->moments->len; i++) {
        const Moment *moment = &g_array_index(film->moments, Moment, i);
        json_t *runs = json_array();
        for (guint run = 0; run < moment->runs->len; run++)
            json_array_append_new(runs,
                                  json_pack("[ii]", g_array_index(moment->runs, Run, run).first,
                                            g_array_index(moment->runs, Run, run).last));
        json_array_append_new(moments, json_pack("{si ss ss so}", "side", moment->side, "kind",
                                                 MOMENT_NAMES[moment->kind], "text", moment->text,
                                                 "runs", runs));
    }
    return moments;
}

static json_t *remarks_json(const Film *film) {
    json_t *remarks = json_array();
    for (guint i = 0; i < film->remarks->len; i++) {
        const Remark *remark = &g_array_index(film->remarks, Remark, i);
        json_array_append_new(remarks,
                              json_pack("{si si si ss}", "from", remark->from, "until",
                                        remark->until, "side", remark->side, "text", remark->text));
    }
    return remarks;
}

static json_t *film_json(const Replay *replay) {
    g_autoptr(Film) film = film_new(replay);
    json_t *speeds = json_array(), *focuses = json_array(), *events = json_array();
    for (int i = 0; i < film->end; i++)
        json_array_append_new(speeds, number_json(film->speeds[i]));
    for (int i = 0; i <= film->length; i++) {
        const Focus *focus = &film->focuses[i];
        json_array_append_new(focuses, json_pack("[oooo]", length_json(replay, focus->centre.x),
                                                 length_json(replay, focus->centre.y),
                                                 length_json(replay, focus->size.x),
                                                 length_json(replay, focus->size.y)));
        if (i < film->length && film->eventful[i])
            json_array_append_new(events, json_integer(i + 1));
    }
    return json_pack("{si sf so so so so so}", "beatsASecond", BEATS_A_SECOND, "widest",
                     film_widest(film), "speeds", speeds, "focuses", focuses, "events", events,
                     "remarks", remarks_json(film), "moments", moments_json(film));
}

static json_t *figures_json(const Replay *replay, int side) {
    Tally tally = {0};
    tally_add(&tally, replay, side);
    return json_pack(
        "[oiii]", rounded(tally.damage[ATTACK_MELEE] + tally.damage[ATTACK_RANGED], 1e4),
        tally_landed(&tally, ATTACK_MELEE) + tally_landed(&tally, ATTACK_RANGED),
        tally_missed(&tally, ATTACK_MELEE) + tally_missed(&tally, ATTACK_RANGED), tally.blocks);
}

static json_t *ending_json(const Replay *replay) {
    g_autofree char *verdict = story_verdict(replay);
    g_autofree char *cause = story_cause(replay, true);
    g_autofree char *detail = story_detail(replay);
    return json_pack("{ss ss ss ss s[oo]}", "winner", WINNER_NAMES[replay->result.winner],
                     "verdict", verdict, "cause", cause, "detail", detail, "figures",
                     figures_json(replay, 0), figures_json(replay, 1));
}

char *viewer_data(const Replay *replay) {
    g_autoptr(json_t) places = json_object();
    Texts texts = {json_array(), places};
    json_t *frames = json_pack("[o]", frame_json(replay, 0)), *acts = json_array();
    for (int i = 0; i < replay_length(replay); i++) {
        json_array_append_new(frames, frame_json(replay, i + 1));
        json_array_append_new(acts, json_pack("[oo]", act_json(&texts, replay, i, 0),
                                              act_json(&texts, replay, i, 1)));
    }
    g_autoptr(json_t) data = json_pack(
        "{so so so so s[oo] so so so so}", "rules", rules_to_json(&replay->rules), "frames", frames,
        "acts", acts, "notes", notes_json(&texts, replay), "logEnds", log_end_json(replay, 0),
        log_end_json(replay, 1), "marks", marks_json(&texts, replay), "film", film_json(replay),
        "ending", ending_json(replay), "texts", texts.texts);
    g_autofree char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(14));
    /* Inside a script element, only a '<' can end the data or change how it is read. */
    g_auto(GStrv) parts = g_strsplit(text, "<", -1);
    return g_strjoinv("\\u003c", parts);
}
