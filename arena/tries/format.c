#include "format.h"

#include "support/json.h"
#include "support/text.h"

enum { FORMAT_VERSION = 2 };

static json_t *write_match(const TryMatch *match) {
    json_t *object = json_pack("{si}", "side", match->side);
    for (const Column *column = MATCH_COLUMNS; column->name; column++) {
        Cell cell = column_get(column, match->record);
        json_object_set_new(object, column->name,
                            cell.type == AS_TEXT   ? text_json(cell.text)
                            : cell.type == AS_REAL ? json_real(cell.real)
                                                   : json_integer(cell.integer));
    }
    return object;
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

/* The first version has an object for each side. */
static const json_t *find_value(const json_t *object, const char *name) {
    const json_t *side =
        name[1] == '_' ? json_array_get(json_object_get(object, "bots"), name[0] == 'b') : NULL;
    const char *key = g_str_has_suffix(name, "_bot")     ? "id"
                      : g_str_has_suffix(name, "_label") ? "name"
                                                         : name + 2;
    return side ? json_object_get(side, key) : json_object_get(object, name);
}

static TryMatch read_match(const json_t *object) {
    MatchRecord *record = g_new0(MatchRecord, 1);
    for (const Column *column = MATCH_COLUMNS; column->name; column++) {
        const json_t *value = find_value(object, column->name);
        /* Only what may be null is ever left without a text, however damaged the file. */
        bool optional = json_is_null(value) || g_str_equal(column->name, "seasons");
        const char *text = json_is_string(value) ? json_string_value(value) : optional ? NULL : "";
        column_set(column, record,
                   (Cell){0, json_integer_value(value), json_number_value(value), text});
    }
    record->kind = KIND_TRY;
    return (TryMatch){record, member_integer(object, "side") != 0};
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
