#include "format.h"

#include "support/json.h"
#include "support/text.h"

enum { FORMAT_VERSION = 1 };

static json_t *write_side(const MatchRecord *record, int side) {
    const Identity *who = &record->sides[side].who;
    const Usage *usage = &record->sides[side].usage;
    return json_pack("{ss? ss ss ss sf si sI sI sI}", "id", who->id, "name", who->name, "llm",
                     who->llm, "hash", who->source_hash, "hp", record->result.hp[side], "faults",
                     record->result.faults[side], "cpu_us", (json_int_t)usage->cpu_us,
                     "slowest_call_us", (json_int_t)usage->slowest_call_us, "peak_memory_kib",
                     (json_int_t)usage->peak_memory_kib);
}

static json_t *write_match(const TryMatch *match) {
    const MatchRecord *record = match->record;
    return json_pack("{ss si sI sI ss ss? ss ss si s[oo]}", "id", record->id, "side", match->side,
                     "played_at", (json_int_t)record->played_at, "seed", (json_int_t)record->seed,
                     "sandbox", record->sandbox, "python", record->python, "winner",
                     WINNER_NAMES[record->result.winner], "reason",
                     REASON_NAMES[record->result.reason], "ticks", record->result.ticks, "bots",
                     write_side(record, 0), write_side(record, 1));
}

static json_t *write_finding(const CheckFinding *finding) {
    return json_pack("{sb ss so so si}", "is_error", finding->is_error, "cause", finding->cause,
                     "where", text_json(finding->where), "message", text_json(finding->message),
                     "count", finding->count);
}

char *try_to_text(const Try *try) {
    const Job *job = try->job;
    json_t *findings = json_array(), *matches = json_array();
    for (int i = 0; i < arrlen(try->findings); i++)
        json_array_append_new(findings, write_finding(&try->findings[i]));
    for (guint i = 0; i < try->matches->len; i++)
        json_array_append_new(matches, write_match(try_match(try, i)));
    g_autoptr(json_t) object =
        json_pack("{si ss ss si sI so sb si ss ss so sb si so so so so}", "version", FORMAT_VERSION,
                  "id", job->id, "state", JOB_STATE_NAMES[job->state], "attempts", job->attempts,
                  "created_at", (json_int_t)job->created_at, "error", text_json(job->error),
                  "try_later", job->try_later, "planned", job->planned, "name", try->name, "llm",
                  try->llm, "against", texts_json(try->against), "verbatim", try->verbatim,
                  "candidate", try->has_code ? 0 : -1, "findings", findings, "matches", matches,
                  "report", text_json(try->report), "notice", text_json(try->notice));
    return json_dumps(object, JSON_COMPACT);
}

static char *copy_text(const json_t *object, const char *key) {
    return g_strdup(member_text(object, key) ? member_text(object, key) : "");
}

static int read_word(const json_t *object, const char *key, const char *const *words, int count) {
    return MAX(text_index(member_text(object, key), words, count), 0);
}

static void read_side(const json_t *object, MatchRecord *record, int side) {
    record->result.hp[side] = member_number(object, "hp");
    record->result.faults[side] = (int)member_integer(object, "faults");
    record->sides[side] = (MatchSide){
        {g_strdup(member_text(object, "id")), copy_text(object, "name"), copy_text(object, "name"),
         copy_text(object, "llm"), copy_text(object, "hash")},
        .usage = {.cpu_us = member_integer(object, "cpu_us"),
                  .slowest_call_us = member_integer(object, "slowest_call_us"),
                  .peak_memory_kib = member_integer(object, "peak_memory_kib")}};
}

static TryMatch read_match(const json_t *object) {
    MatchRecord record = {.id = copy_text(object, "id"),
                          .played_at = member_integer(object, "played_at"),
                          .kind = KIND_TRY,
                          .seed = member_integer(object, "seed"),
                          .sandbox = copy_text(object, "sandbox"),
                          .python = g_strdup(member_text(object, "python"))};
    record.result.winner = read_word(object, "winner", WINNER_NAMES, WINNER_COUNT);
    record.result.reason = read_word(object, "reason", REASON_NAMES, REASON_COUNT);
    record.result.ticks = (int)member_integer(object, "ticks");
    for (int side = 0; side < SIDES; side++)
        read_side(json_array_get(json_object_get(object, "bots"), (size_t)side), &record, side);
    return (TryMatch){g_memdup2(&record, sizeof record), member_integer(object, "side") != 0};
}

static CheckFinding read_finding(const json_t *object) {
    g_autofree char *cause = copy_text(object, "cause");
    return (CheckFinding){json_is_true(json_object_get(object, "is_error")), g_intern_string(cause),
                          copy_text(object, "where"), copy_text(object, "message"),
                          (int)member_integer(object, "count")};
}

static void read_lists(const json_t *object, Try *try) {
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(object, "against"), index, item) {
        if (json_is_string(item))
            g_ptr_array_add(try->against, g_strdup(json_string_value(item)));
    }
    json_array_foreach(json_object_get(object, "findings"), index, item) {
        CheckFinding finding = read_finding(item);
        arrput(try->findings, finding);
    }
    json_array_foreach(json_object_get(object, "matches"), index, item) {
        TryMatch match = read_match(item);
        g_array_append_val(try->matches, match);
    }
}

Try *try_parse(GBytes *text) {
    g_autoptr(json_t) object =
        json_loadb(g_bytes_get_data(text, NULL), g_bytes_get_size(text), 0, NULL);
    if (!member_text(object, "id") || member_integer(object, "version") > FORMAT_VERSION)
        return NULL;
    Try *try = try_new();
    read_lists(object, try);
    *try->job = (Job){.id = copy_text(object, "id"),
                      .kind = JOB_TRY,
                      .state = read_word(object, "state", JOB_STATE_NAMES, JOB_STATES),
                      .attempts = (int)member_integer(object, "attempts"),
                      .created_at = member_integer(object, "created_at"),
                      .error = g_strdup(member_text(object, "error")),
                      .try_later = json_is_true(json_object_get(object, "try_later")),
                      .played = (int)try->matches->len,
                      .planned = (int)member_integer(object, "planned")};
    try->name = copy_text(object, "name");
    try->llm = copy_text(object, "llm");
    try->verbatim = json_is_true(json_object_get(object, "verbatim"));
    try->has_code = member_integer(object, "candidate") >= 0;
    try->report = g_strdup(member_text(object, "report"));
    try->notice = g_strdup(member_text(object, "notice"));
    return try;
}
