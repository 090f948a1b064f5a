#include "pages/filter.h"

#include "ledger/bots.h"
#include "support/text.h"

#include <string.h>

enum { MOST_WORDS = 8 };

static bool read_number(const Visit *visit, const char *name, gint64 *number, GError **error) {
    const char *text = visit_field(visit, name);
    return !text || g_ascii_string_to_signed(text, 10, 1, G_MAXINT64, number, NULL) ||
           fail(error, FAILURE_USAGE, "%s must be a whole number, from 1", name);
}

static bool read_words(const Visit *visit, MatchFilter *filter, GError **error) {
    static const char *const outcomes[] = {"win", "draw", "loss"};
    filter->outcome = visit_field(visit, "result");
    filter->kind = visit_field(visit, "kind");
    if (filter->outcome && text_index(filter->outcome, outcomes, G_N_ELEMENTS(outcomes)) < 0)
        return fail(error, FAILURE_USAGE, "result must be win, draw or loss");
    return !filter->kind || text_index(filter->kind, KIND_NAMES, KIND_TRY) >= 0 ||
           fail(error, FAILURE_USAGE, "kind must be ladder, event, challenge or match");
}

/* One version if it is named, and otherwise all of a bot's. The current season's standings count
 * only its current one. */
static bool read_side(const Visit *visit, const char *bot_field, const char *version_field,
                      gint64 season, GPtrArray **hashes) {
    const char *id = visit_field(visit, bot_field), *version = visit_field(visit, version_field);
    g_autoptr(SubmittedBot) bot = id ? visit_bot(visit, id) : NULL;
    if (bot && !version && season && season == visit->board->season)
        version = bot->who.source_hash;
    if (version)
        texts_add(*hashes = texts_new(), "%s", version);
    else if (bot)
        *hashes = ledger_version_hashes(visit->ledger, id);
    return bot || !id;
}

/* A model's record is of its bots against those of other models. */
static bool read_model(const Visit *visit, const char *llm, MatchFilter *filter) {
    g_autofree char *wanted = model_key(llm);
    filter->hashes = texts_new();
    g_autoptr(GPtrArray) others = texts_new();
    for (guint i = 0; i < visit->board->bots->len; i++) {
        const Standing *standing = standing_at(visit->board->bots, i);
        g_autofree char *key = undisputed_model(&standing->who, standing->twins);
        if (key)
            texts_add(g_str_equal(key, wanted) ? filter->hashes : others, "%s",
                      standing->who.source_hash);
    }
    if (!filter->rival_hashes)
        filter->rival_hashes = g_steal_pointer(&others);
    return filter->hashes->len > 0;
}

/* A rival by itself is one side like any other, and the result is then the other side's. */
static void turn_round(MatchFilter *filter) {
    filter->hashes = g_steal_pointer(&filter->rival_hashes);
    if (filter->outcome && !g_str_equal(filter->outcome, "draw"))
        filter->outcome = g_str_equal(filter->outcome, "win") ? "loss" : "win";
}

bool filter_read(const Visit *visit, MatchFilter *filter, GError **error) {
    const char *model = visit_field(visit, "model");
    if (!read_words(visit, filter, error) ||
        !read_number(visit, "season", &filter->season, error) ||
        !read_number(visit, "event", &filter->event, error) ||
        !read_number(visit, "before", &filter->before, error) ||
        !read_side(visit, "bot", "version", filter->season, &filter->hashes) ||
        !read_side(visit, "rival", "rival_version", filter->season, &filter->rival_hashes) ||
        (model && !filter->hashes && !read_model(visit, model, filter)))
        return false;
    if (filter->rival_hashes && !filter->hashes)
        turn_round(filter);
    return true;
}

char *filter_query(const Visit *visit) {
    static const char *const names[] = {"bot",    "version", "model",  "rival", "rival_version",
                                        "result", "kind",    "season", "event"};
    GString *query = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *value = visit_field(visit, names[i]);
        if (!value)
            continue;
        g_string_append_printf(query, "%s%s=", query->len ? "&" : "", names[i]);
        g_string_append_uri_escaped(query, value, NULL, FALSE);
    }
    return g_string_free(query, FALSE);
}

/* Spaces and hyphens do not matter, as they do not in a model's name. */
static bool has_words(const SubmittedBot *bot, char **words) {
    g_autofree char *name = model_key(bot->who.name);
    g_autofree char *owner = model_key(bot->owner);
    g_autofree char *llm = model_key(bot->who.llm);
    bool found = true;
    for (; found && *words; words++) {
        g_autofree char *word = model_key(*words);
        found = strstr(name, word) || strstr(owner, word) || strstr(llm, word) ||
                g_str_equal(bot->who.id, word);
    }
    return found;
}

GPtrArray *filter_bots(const Visit *visit) {
    const char *wanted = visit_field(visit, "q");
    g_auto(GStrv) words = g_strsplit(wanted ? wanted : "", " ", MOST_WORDS);
    GPtrArray *bots = ledger_list_bots(visit->ledger);
    guint kept = 0;
    for (guint i = 0; i < bots->len; i++) {
        SubmittedBot *bot = bots->pdata[i];
        if (bot->retired || (wanted && !has_words(bot, words)))
            continue;
        bots->pdata[i] = bots->pdata[kept];
        bots->pdata[kept++] = bot;
    }
    g_ptr_array_set_size(bots, (int)kept);
    return bots;
}
