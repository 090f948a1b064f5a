#include "replay/export.h"

#include "export/pace.h"
#include "replay/rules_json.h"
#include "replay/story.h"
#include "support/template.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

/* The page's data is described by viewer/fight.js. Texts repeat from tick to tick, so each is kept
 * once. */
typedef struct {
    json_t *texts, *places;
} Texts;

static json_t *text_number(const Texts *texts, const char *text) {
    g_autofree char *printable = text_printable(text);
    if (!json_object_get(texts->places, printable)) {
        json_object_set_new(texts->places, printable,
                            json_integer((json_int_t)json_array_size(texts->texts)));
        json_array_append_new(texts->texts, json_string(printable));
    }
    return json_incref(json_object_get(texts->places, printable));
}

static json_t *numbers_json(const double *numbers, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        bool whole = numbers[i] == floor(numbers[i]) && fabs(numbers[i]) <= 1e9;
        json_array_append_new(list,
                              whole ? json_integer((json_int_t)numbers[i]) : json_real(numbers[i]));
    }
    return list;
}

static json_t *frame_json(const Fighter fighters[SIDES]) {
    double numbers[SIDES][FIGHTER_NUMBERS];
    for (int side = 0; side < SIDES; side++)
        fighter_numbers(&fighters[side], numbers[side]);
    return json_pack("[oo]", numbers_json(numbers[0], FIGHTER_NUMBERS),
                     numbers_json(numbers[1], FIGHTER_NUMBERS));
}

static json_t *act_json(const Texts *texts, const Tick *tick, int side) {
    const Action *action = &tick->decisions[side].action;
    const double numbers[] = {tick->strikes[side].damage, action->vector.x, action->vector.y,
                              action->facing.x, action->facing.y};
    g_autofree char *told = story_act(tick, side);
    return json_pack("[oooo]", text_number(texts, ACTION_TABLE[action->type].name),
                     text_number(texts, STRIKE_NAMES[tick->strikes[side].outcome]),
                     text_number(texts, told),
                     numbers_json(numbers, action->has_facing                ? 5
                                           : action_has_vector(action->type) ? 3
                                                                             : 1));
}

static json_t *notes_json(const Texts *texts, const Replay *replay) {
    json_t *notes = json_array();
    for (guint i = 0; i < replay->notes->len; i++) {
        const Note *note = replay_note(replay, i);
        json_array_append_new(
            notes, json_pack("[iiiooo]", note->tick, note->side, cause_kind(note->cause),
                             text_number(texts, note->where), text_number(texts, note->text),
                             text_number(texts, note->traceback)));
    }
    return notes;
}

static json_t *lulls_json(const Replay *replay) {
    g_autoptr(GArray) lulls = pace_lulls(replay, 0, replay_length(replay) - 1);
    json_t *list = json_array();
    for (guint i = 0; i < lulls->len; i++) {
        const Lull *lull = &g_array_index(lulls, Lull, i);
        json_array_append_new(list, json_pack("{si si sf}", "first", lull->first, "last",
                                              lull->last, "speed", lull->speed));
    }
    return list;
}

static char *fight_data(const Replay *replay) {
    g_autoptr(json_t) places = json_object();
    Texts texts = {json_array(), places};
    json_t *frames = json_pack("[o]", frame_json(replay->start)), *acts = json_array();
    for (int i = 0; i < replay_length(replay); i++) {
        const Tick *tick = replay_tick(replay, i);
        json_array_append_new(frames, frame_json(tick->after));
        json_array_append_new(
            acts, json_pack("[oo]", act_json(&texts, tick, 0), act_json(&texts, tick, 1)));
    }
    g_autofree char *rules = rules_to_text(&replay->rules);
    /* A static site keeps these files from earlier runs, so the keys stay as they are. */
    g_autoptr(json_t) data =
        json_pack("{so s[ss] si so so so so so}", "rules", json_loads(rules, 0, NULL), "names",
                  replay->bots[0].name, replay->bots[1].name, "ticksASecond", TICKS_A_SECOND,
                  "lulls", lulls_json(replay), "frames", frames, "deeds", acts, "notes",
                  notes_json(&texts, replay), "texts", texts.texts);
    g_autofree char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(5));
    /* Inside a script element, only a '<' can end the data or change how it is read. */
    g_auto(GStrv) parts = g_strsplit(text, "<", -1);
    return g_strjoinv("\\u003c", parts);
}

static json_t *page_values(const Replay *replay) {
    g_autofree char *verdict = story_verdict(replay);
    g_autofree char *detail = story_detail(replay);
    json_t *bots = json_array();
    for (int side = 0; side < SIDES; side++)
        json_array_append_new(bots,
                              json_pack("{ss ss ss}", "side", WINNER_NAMES[side], "name",
                                        replay->bots[side].name, "llm", replay->bots[side].llm));
    return json_pack("{so ss ss ss ss ss}", "bots", bots, "a", replay->bots[0].name, "b",
                     replay->bots[1].name, "verdict", verdict, "detail", detail, "winner",
                     WINNER_NAMES[replay->result.winner]);
}

static void *hash_viewer(void *unused) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (const EmbeddedFile *file = VIEWER_FILES; file->name; file++)
        g_checksum_update(sum, (const guchar *)file->data, (gssize)file->size);
    return g_strndup(g_checksum_get_string(sum), 8);
}

const char *export_edition(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, hash_viewer, NULL);
}

void export_viewer(GString *out, const Replay *replay) {
    g_autoptr(json_t) values = page_values(replay);
    template_render(out, VIEWER_FILES, "viewer.html", values);
}

static GBytes *render_with_data(const char *template, const Replay *replay) {
    g_autoptr(json_t) values = page_values(replay);
    g_autofree char *data = fight_data(replay);
    GString *out = g_string_new(NULL);
    json_object_set_new(values, "data", json_string(data));
    template_render(out, VIEWER_FILES, template, values);
    return g_string_free_to_bytes(out);
}

GBytes *export_script(const Replay *replay) {
    return render_with_data("data.js.in", replay);
}

GBytes *export_html(const Replay *replay) {
    return render_with_data("page.html", replay);
}
