#include "mcp_tools.h"

#include "pages/for_models.h"
#include "requests.h"
#include "support/embedded.h"

#include <math.h>

extern const EmbeddedFile MCP_FILES[];

static void *load_descriptions(void *unused) {
    return json_loads(MCP_FILES->data, 0, NULL);
}

json_t *mcp_described(const char *key) {
    static GOnce once = G_ONCE_INIT;
    return json_object_get(g_once(&once, load_descriptions, NULL), key);
}

/* Returns true if the value has this JSON Schema type. A single string is also accepted for
 * "array", since models often send one name instead of a list. */
static bool has_type(const json_t *value, const char *type) {
    if (g_str_equal(type, "integer"))
        return json_is_number(value) && json_number_value(value) >= 0 &&
               json_number_value(value) < G_MAXINT && fmod(json_number_value(value), 1) == 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_string(json_array_get(value, i)))
            return false;
    return json_is_string(value) || (g_str_equal(type, "array") && json_is_array(value));
}

static bool check_arguments(Visitor *visitor, const json_t *tool) {
    const json_t *schema = json_object_get(tool, "inputSchema");
    const char *required =
        json_string_value(json_array_get(json_object_get(schema, "required"), 0));
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)visitor->visit.fields, name, value) {
        const char *type =
            member_text(json_object_get(json_object_get(schema, "properties"), name), "type");
        g_autofree char *shown = text_line(name, 40);
        if (!type)
            return turn_away(visitor, REFUSAL_MALFORMED, 0, "%s has no argument '%s'.",
                             member_text(tool, "name"), shown);
        if (!json_is_null(value) && !has_type(value, type))
            return turn_away(visitor, REFUSAL_MALFORMED, 0, "Give %s as %s.", shown,
                             *type == 's'   ? "a string"
                             : *type == 'a' ? "an array of strings"
                                            : "a whole number");
    }
    return !required || visit_field(&visitor->visit, required) ||
           turn_away(visitor, REFUSAL_MALFORMED, 0, "%s needs the argument %s.",
                     member_text(tool, "name"), required);
}

static const char *argument(const Visitor *visitor, const char *name) {
    return visit_field(&visitor->visit, name);
}

static int number_or(const Visitor *visitor, const char *name, int otherwise) {
    const json_t *value = json_object_get(visitor->visit.fields, name);
    return json_is_number(value) ? (int)json_number_value(value) : otherwise;
}

static char *get_rules(Visitor *visitor) {
    return for_models_rules(&visitor->visit);
}

static char *await_job(Visitor *visitor, const char *id) {
    if (!visitor_await(visitor, id))
        return NULL;
    g_auto(JobOutcome) outcome = visit_find_job(&visitor->visit, id);
    if (!outcome.job)
        turn_away(visitor, REFUSAL_UNKNOWN, 0, "There is no such job, or it is no longer kept.");
    return outcome.job ? for_models_job(&visitor->visit, &outcome) : NULL;
}

static char *get_job(Visitor *visitor) {
    return await_job(visitor, argument(visitor, "id"));
}

static char *try_bot(Visitor *visitor) {
    g_auto(GStrv) against = request_opponents(visitor);
    PasteRequest request = {.answer = argument(visitor, "code"), .name = argument(visitor, "name")};
    g_autoptr(Job) job = against ? request_try(visitor, &request, against) : NULL;
    return job ? await_job(visitor, job->id) : NULL;
}

/* The reply includes a new bot's secret key even if waiting for the job fails, because the player
 * has no other way to get the key. */
static char *enter_bot(Visitor *visitor) {
    PasteRequest request = {.answer = argument(visitor, "code"),
                            .name = argument(visitor, "name"),
                            .llm = argument(visitor, "llm"),
                            .prompt = argument(visitor, "idea"),
                            .key = argument(visitor, "key")};
    g_autofree char *key = NULL;
    g_autoptr(Job) job = request_paste(visitor, &request, &key);
    if (!job)
        return NULL;
    bool waited = visitor_await(visitor, job->id);
    g_auto(JobOutcome) later = waited ? visit_find_job(&visitor->visit, job->id) : (JobOutcome){0};
    const JobOutcome *outcome = later.job ? &later : &(JobOutcome){.job = job};
    g_autofree char *text = for_models_job(&visitor->visit, outcome);
    g_autofree char *link = key && (outcome->job->state != JOB_FAILED || outcome->job->bot_id)
                                ? for_models_private_link(&visitor->visit, key)
                                : NULL;
    visitor_return(visitor);
    return g_strconcat(text, link, NULL);
}

/* Returns the side of the caller's own bot in the match, or NO_SIDE. The caller proves that the bot
 * is theirs by giving the job id of the try that played the match. */
static int own_side(const Visitor *visitor, const MatchRecord *record) {
    const char *job_id = argument(visitor, "job_id");
    g_auto(JobOutcome) outcome = job_id ? visit_find_job(&visitor->visit, job_id) : (JobOutcome){0};
    for (guint i = 0; outcome.played && i < outcome.played->len; i++)
        if (g_str_equal(((MatchRecord *)outcome.played->pdata[i])->id, record->id))
            return record->tried_side;
    return NO_SIDE;
}

static char *get_fight(Visitor *visitor) {
    g_autofree char *id = g_path_get_basename(argument(visitor, "id"));
    g_autoptr(MatchRecord) record = visit_match(&visitor->visit, id);
    g_autoptr(Replay) replay =
        record && record->replay ? visit_replay(&visitor->visit, record, NULL) : NULL;
    int first = number_or(visitor, "from_tick", -1);
    if (replay && first < replay_length(replay))
        return for_models_fight(&visitor->visit, record, replay, own_side(visitor, record), first);
    if (replay)
        turn_away(visitor, REFUSAL_MALFORMED, 0, "That fight has only %d ticks, from 0.",
                  replay_length(replay));
    else
        turn_away(visitor, REFUSAL_UNKNOWN, 0, "There is no such fight, or it is no longer kept.");
    return NULL;
}

static char *get_leaderboard(Visitor *visitor) {
    return for_models_leaderboard(&visitor->visit, MAX(number_or(visitor, "page", 1), 1));
}

struct Tool {
    const char *name;
    char *(*call)(Visitor *visitor);
    Needs needs;
};

static const Tool TOOLS[] = {
    {"get_rules", get_rules, NEEDS_READER},
    {"try_bot", try_bot, NEEDS_READER},
    {"get_job", get_job, NEEDS_NOTHING},
    {"get_fight", get_fight, NEEDS_READER},
    {"get_leaderboard", get_leaderboard, NEEDS_READER},
    {"enter_bot", enter_bot, NEEDS_WRITER},
};

const Tool *mcp_find_tool(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++)
        if (g_strcmp0(TOOLS[i].name, name) == 0)
            return &TOOLS[i];
    return NULL;
}

static const json_t *description_of(const Tool *tool) {
    const json_t *tools = mcp_described("tools");
    for (size_t i = 0; i < json_array_size(tools); i++)
        if (g_strcmp0(member_text(json_array_get(tools, i), "name"), tool->name) == 0)
            return json_array_get(tools, i);
    return NULL;
}

/* Parses string arguments as JSON where the tool expects a number or an array. Some clients send
 * every argument as a string, such as "2" or "[\"rusher\"]". */
static void decode_texts(json_t *arguments, const json_t *tool) {
    const json_t *properties = json_object_get(json_object_get(tool, "inputSchema"), "properties");
    const char *name;
    json_t *value;
    json_object_foreach(arguments, name, value) {
        const char *type = member_text(json_object_get(properties, name), "type");
        if (!type || g_str_equal(type, "string") || !json_is_string(value))
            continue;
        g_autoptr(json_t) decoded =
            *json_string_value(value) ? json_loads(json_string_value(value), JSON_DECODE_ANY, NULL)
                                      : json_null();
        if (decoded && (json_is_null(decoded) || has_type(decoded, type)))
            json_object_set(arguments, name, decoded);
    }
}

char *mcp_call_tool(Visitor *visitor, const Tool *tool, json_t *arguments) {
    decode_texts(arguments, description_of(tool));
    visitor->visit.fields = arguments;
    visitor->entry_code = argument(visitor, "entry_code");
    if (!check_arguments(visitor, description_of(tool)) || !visitor_borrow(visitor, tool->needs))
        return NULL;
    g_autofree char *text = tool->call(visitor);
    return visitor_return(visitor) ? g_steal_pointer(&text) : NULL;
}
