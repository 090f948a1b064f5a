#include "present/matches.h"

#include "model/event.h"
#include "present/public.h"
#include "support/terminal.h"
#include "support/text.h"

static json_t *side_json(const MatchRecord *record, int side, Audience audience) {
    const MatchSide *own = &record->sides[side];
    Identity who = audience == FOR_PUBLIC ? public_identity(own) : own->who;
    JsonField fields[] = {
        PUBLIC("name", text_json(who.name)),
        PUBLIC("label", text_json(who.label)),
        PUBLIC("hp", number_json(record->result.hp[side])),
        PUBLIC("faults", json_integer(record->result.faults[side])),
        PUBLIC("llm", text_json(who.llm)),
        PUBLIC("id", text_json(who.id)),
        PUBLIC("source_hash", text_json(who.source_hash)),
        PUBLIC("cpu_us", json_integer(own->usage.cpu_us)),
        PUBLIC("slowest_call_us", json_integer(own->usage.slowest_call_us)),
        PUBLIC("peak_memory_kib", json_integer(own->usage.peak_memory_kib)),
        {0},
    };
    return fields_json(audience, fields);
}

static json_t *match_seasons_json(const MatchRecord *record) {
    json_t *numbers = json_array();
    for (char *rest = record->seasons; rest && *rest; rest += *rest != '\0')
        json_array_append_new(numbers, json_integer(g_ascii_strtoll(rest, &rest, 10)));
    return numbers;
}

static GPtrArray *event_names(const MatchRecord *record) {
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; record->events && i < record->events->len; i++)
        g_ptr_array_add(names, ((Event *)record->events->pdata[i])->name);
    return names;
}

/* Takes ownership of `replay`, the path at which this audience can find the replay file. */
static json_t *match_row_json(const MatchRecord *record, json_t *replay, Audience audience) {
    g_autoptr(GPtrArray) events = event_names(record);
    JsonField fields[] = {
        PUBLIC("id", text_json(record->id)),
        PUBLIC("slug", text_json(match_record_slug(record))),
        PUBLIC("seed", json_integer(record->seed)),
        PUBLIC("winner", json_string(WINNER_NAMES[record->result.winner])),
        PUBLIC("reason", json_string(REASON_NAMES[record->result.reason])),
        PUBLIC("ticks", json_integer(record->result.ticks)),
        PUBLIC("sandbox", text_json(record->sandbox)),
        PUBLIC("python", text_json(record->python)),
        PUBLIC("kind", json_string(KIND_NAMES[record->kind])),
        PUBLIC("played_at", time_json(record->played_at)),
        PUBLIC("replay", replay),
        PUBLIC("pruned", json_boolean(!record->replay)),
        PUBLIC("seasons", match_seasons_json(record)),
        PUBLIC("events", texts_json(events)),
        PUBLIC("bots",
               json_pack("[oo]", side_json(record, 0, audience), side_json(record, 1, audience))),
        {0},
    };
    return fields_json(audience, fields);
}

json_t *match_json(const MatchRecord *record, const char *home) {
    g_autofree char *path = record->replay ? g_build_filename(home, record->replay, NULL) : NULL;
    return match_row_json(record, text_json(path), FOR_OPERATOR);
}

json_t *public_match_json(const MatchRecord *record) {
    json_t *path =
        record->replay ? json_sprintf("/files/%s.json.gz", match_record_slug(record)) : json_null();
    return match_row_json(record, path, FOR_PUBLIC);
}

json_t *matches_json(const GPtrArray *records, const char *home) {
    json_t *array = json_array();
    for (guint i = 0; i < records->len; i++)
        json_array_append_new(array, match_json(records->pdata[i], home));
    return array;
}

json_t *public_matches_json(const GPtrArray *records) {
    json_t *array = json_array();
    for (guint i = 0; records && i < records->len; i++)
        json_array_append_new(array, public_match_json(records->pdata[i]));
    return array;
}

json_t *replay_outline_json(const Replay *replay) {
    const Result *result = &replay->result;
    json_t *bots = json_array();
    for (int side = 0; side < SIDES; side++)
        items_add(bots, "{ss so si ss ss}", "name", replay->bots[side].name, "hp",
                  number_json(result->hp[side]), "faults", result->faults[side], "llm",
                  replay->bots[side].llm, "source_hash", replay->bots[side].source_hash);
    return json_pack("{sI ss ss si so}", "seed", (json_int_t)replay->seed, "winner",
                     WINNER_NAMES[result->winner], "reason", REASON_NAMES[result->reason], "ticks",
                     result->ticks, "bots", bots);
}

void print_matches(const GPtrArray *records) {
    static const char *const winners[WINNER_COUNT] = {"A", "B", "draw"};
    g_autoptr(Table) table =
        table_new("id\ttime (UTC)\tA\tB\twinner\treason\t>HP\t>ticks\t>seed\t");
    for (guint i = 0; i < records->len; i++) {
        const MatchRecord *record = records->pdata[i];
        const Result *result = &record->result;
        table_add(table, "%s", match_record_slug(record));
        table_add(table, "%s", text_of_time(record->played_at).minute);
        table_add(table, "%s", record->sides[0].who.label);
        table_add(table, "%s", record->sides[1].who.label);
        table_add(table, "%s", winners[result->winner]);
        table_add(table, "%s", REASON_NAMES[result->reason]);
        table_add(table, "%g:%g", result->hp[0], result->hp[1]);
        table_add(table, "%d", result->ticks);
        table_add(table, "%" G_GINT64_FORMAT, record->seed);
        table_add(table, "%s", record->replay ? "" : "replay pruned");
    }
    table_print(table);
}

Spreadsheet matches_spreadsheet(void) {
    return spreadsheet_begin("id,played_at,kind,seed,winner,reason,ticks,"
                             "a_name,a_llm,a_id,a_source_hash,a_hp,a_faults,"
                             "b_name,b_llm,b_id,b_source_hash,b_hp,b_faults,seasons,events");
}

void spreadsheet_add_match(Spreadsheet *sheet, const MatchRecord *record) {
    const Result *result = &record->result;
    spreadsheet_add_id(sheet, record->id);
    spreadsheet_add(sheet, "%s", text_of_time(record->played_at).iso);
    spreadsheet_add(sheet, "%s", KIND_NAMES[record->kind]);
    spreadsheet_add(sheet, "%" G_GINT64_FORMAT, record->seed);
    spreadsheet_add(sheet, "%s", WINNER_NAMES[result->winner]);
    spreadsheet_add(sheet, "%s", REASON_NAMES[result->reason]);
    spreadsheet_add(sheet, "%d", result->ticks);
    for (int side = 0; side < SIDES; side++) {
        const Identity *who = &record->sides[side].who;
        spreadsheet_add_text(sheet, who->label);
        spreadsheet_add_text(sheet, who->llm);
        spreadsheet_add_id(sheet, who->id);
        spreadsheet_add_id(sheet, who->source_hash);
        spreadsheet_add(sheet, "%.12g", result->hp[side]);
        spreadsheet_add(sheet, "%d", result->faults[side]);
    }
    g_autofree char *seasons =
        g_strdelimit(g_strdup(record->seasons ? record->seasons : ""), ",", ';');
    g_autoptr(GPtrArray) names = event_names(record);
    g_autofree char *events = g_strjoinv(";", (char **)names->pdata);
    spreadsheet_add_text(sheet, seasons);
    spreadsheet_add_text(sheet, events);
}
