#include "present/matches.h"

#include "support/table.h"
#include "support/text.h"

static json_t *side_json(const MatchRecord *record, int side) {
    const Identity *who = &record->sides[side].who;
    const Usage *usage = &record->sides[side].usage;
    return json_pack("{so so so si so so so sI sI sI}", "name", text_json(who->name), "label",
                     text_json(who->label), "hp", number_json(record->result.hp[side]), "faults",
                     record->result.faults[side], "llm", text_json(who->llm), "id",
                     text_json(who->id), "source_hash", text_json(who->source_hash), "cpu_us",
                     (json_int_t)usage->cpu_us, "slowest_call_us",
                     (json_int_t)usage->slowest_call_us, "peak_memory_kib",
                     (json_int_t)usage->peak_memory_kib);
}

json_t *match_json(const MatchRecord *record, const char *home) {
    const Result *result = &record->result;
    g_autofree char *path = record->replay ? g_build_filename(home, record->replay, NULL) : NULL;
    return json_pack("{ss sI ss ss si so so ss so so sb s[oo]}", "id", record->id, "seed",
                     (json_int_t)record->seed, "winner", WINNER_NAMES[result->winner], "reason",
                     REASON_NAMES[result->reason], "ticks", result->ticks, "sandbox",
                     text_json(record->sandbox), "python", text_json(record->python), "kind",
                     KIND_NAMES[record->kind], "played_at", time_json(record->played_at), "replay",
                     text_json(path), "pruned", !path, "bots", side_json(record, 0),
                     side_json(record, 1));
}

json_t *matches_json(const GPtrArray *records, const char *home) {
    json_t *array = json_array();
    for (guint i = 0; i < records->len; i++)
        json_array_append_new(array, match_json(records->pdata[i], home));
    return array;
}

json_t *replay_outline_json(const Replay *replay) {
    const Result *result = &replay->result;
    json_t *bots = json_array();
    for (int side = 0; side < SIDES; side++)
        json_array_append_new(bots, json_pack("{ss so si ss ss}", "name", replay->bots[side].name,
                                              "hp", number_json(result->hp[side]), "faults",
                                              result->faults[side], "llm", replay->bots[side].llm,
                                              "source_hash", replay->bots[side].source_hash));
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
        table_add(table, "%s", record->id);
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
