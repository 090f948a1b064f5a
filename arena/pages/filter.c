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

static bool read_event(const Visit *visit, MatchFilter *filter, GError **error) {
    gint64 entrant = 0, rival = 0;
    if (!read_number(visit, "event", &filter->event, error) ||
        !read_number(visit, "entrant", &entrant, error) ||
        !read_number(visit, "rival_entrant", &rival, error))
        return false;
    const Event *event =
        filter->event ? visit_event(visit, visit_field(visit, "event"), &filter->saved) : NULL;
    if (!event)
        return true;
    filter->venue = venue_of_event(event, NOBODY, NOBODY);
    if (entrant > event->entrants || rival > event->entrants)
        return false;
    if (entrant)
        match_filter_set_entry(filter, (int)entrant - 1, (int)rival - 1);
    return true;
}

/* Leaves the hashes that are in both lists. It takes over the second. */
static void narrow(GPtrArray **hashes, GPtrArray *others) {
    g_autoptr(GHashTable) allowed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) before = *hashes;
    for (guint i = 0; before && i < before->len; i++)
        g_hash_table_add(allowed, before->pdata[i]);
    for (guint i = others->len; before && i-- > 0;)
        if (!g_hash_table_contains(allowed, others->pdata[i]))
            g_ptr_array_remove_index_fast(others, i);
    *hashes = others;
}

/* One version if it is named, and otherwise the bot's. */
static bool read_side(const Visit *visit, MatchFilter *filter, int side) {
    const char *id = visit_field(visit, side ? "rival" : "bot"),
               *version = visit_field(visit, side ? "rival_version" : "version");
    g_autoptr(SubmittedBot) bot = id ? visit_bot(visit, id) : NULL;
    g_auto(MatchFilter) own = {.season = filter->season};
    if (bot)
        match_filter_set_bot(&own, visit->ledger, id);
    if (version) {
        g_clear_pointer(&own.hashes, g_ptr_array_unref);
        texts_add(own.hashes = texts_new(), "%s", version);
    }
    if (own.hashes)
        narrow(side ? &filter->rival_hashes : &filter->hashes, g_steal_pointer(&own.hashes));
    if (!filter->bot && (side == 0 || !filter->hashes))
        filter->bot = g_steal_pointer(&own.bot);
    if (bot && filter->venue.kind != VENUE_EVENT)
        filter->venue.kind = VENUE_LADDER;
    filter->venue.bots[side] = id;
    return bot || !id;
}

/* A model's record is of its bots against those of other models. */
static bool read_model(const Visit *visit, const char *llm, MatchFilter *filter) {
    g_autofree char *wanted = model_key(llm);
    GPtrArray *own = texts_new(), *others = texts_new();
    for (guint i = 0; i < visit->board->bots->len; i++) {
        const Standing *standing = standing_at(visit->board->bots, i);
        g_autofree char *key = undisputed_model(&standing->who, standing->twins);
        if (key)
            texts_add(g_str_equal(key, wanted) ? own : others, "%s", standing->who.source_hash);
    }
    bool known = own->len > 0;
    if (!filter->hashes)
        g_clear_pointer(&filter->bot, g_free);
    narrow(&filter->hashes, own);
    narrow(&filter->rival_hashes, others);
    filter->venue.kind = MAX(filter->venue.kind, VENUE_LADDER);
    return known;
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
        !read_number(visit, "before", &filter->before, error))
        return false;
    filter->venue = (Venue){filter->season || g_strcmp0(filter->kind, "ladder") == 0 ? VENUE_LADDER
                                                                                     : VENUE_NONE,
                            filter->season};
    if (!read_event(visit, filter, error) || !read_side(visit, filter, 0) ||
        !read_side(visit, filter, 1) || (model && !read_model(visit, model, filter)))
        return false;
    if (filter->rival_hashes && !filter->hashes)
        turn_round(filter);
    return true;
}

char *filter_query(const Visit *visit) {
    static const char *const names[] = {"bot",           "version", "model",        "rival",
                                        "rival_version", "result",  "kind",         "season",
                                        "event",         "entrant", "rival_entrant"};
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
