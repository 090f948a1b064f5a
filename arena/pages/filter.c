#include "pages/filter.h"

#include "fetch/repo_url.h"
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

/* Replaces `*hashes` with the hashes that are in both lists. A NULL `*hashes` allows every hash.
 * Takes ownership of `others`. */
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

/* Limits one side of the filter to the version that the query names, or else to the versions of the
 * bot that it names. Returns false if there is no such bot. */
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

/* Limits the filter to matches between this model's bots and other models' bots, since only those
 * matches make up a model's record. Returns false if the model has no bots. */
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

/* Makes the rival the filter's main side, for a query that names only a rival. The query gives
 * `result` from the point of view of the rival's opponent, so win and loss are swapped. */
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
    filter->venue =
        (Venue){.kind = filter->season || g_strcmp0(filter->kind, "ladder") == 0 ? VENUE_LADDER
                                                                                 : VENUE_NONE,
                .season = filter->season};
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

/* Normalises text for searching: removes its accents, and then applies model_key, which ignores
 * spaces and hyphens. */
static char *search_key(const char *text) {
    g_autofree char *split = g_utf8_normalize(text, -1, G_NORMALIZE_NFKD);
    g_autofree char *plain = text_replace("\\p{Mn}", split ? split : "", "");
    return model_key(plain);
}

/* Splits a search into normalised words. A word that is a URL is replaced by the canonical name of
 * its repository. */
static GStrv search_words(const char *wanted) {
    GStrv words = g_strsplit(wanted ? wanted : "", " ", MOST_WORDS);
    for (char **word = words; *word; word++) {
        g_auto(RepoUrl) repo = {0};
        g_autofree char *typed = *word;
        bool is_url = repo_url_is_url(typed) && repo_url_parse_url(typed, &repo, NULL);
        *word = search_key(is_url ? repo.repository : typed + (*typed == '#'));
    }
    return words;
}

static bool has_words(const SubmittedBot *bot, char **words) {
    if (!*words)
        return true;
    /* A local repository's path is not public, so it is not searched. A remote repository's host is
     * left out of the substring search, because it would match nearly every bot. */
    const char *repository = g_str_has_prefix(bot->url, "https://") ? bot->repository : "";
    g_autofree char *all =
        g_strjoin("|", bot->who.name, bot->owner, bot->who.llm, strchrnul(repository, '/'), NULL);
    g_autofree char *text = search_key(all), *whole = search_key(repository);
    bool found = true;
    for (; found && *words; words++)
        found =
            strstr(text, *words) || g_str_equal(whole, *words) || g_str_equal(bot->who.id, *words);
    return found;
}

GPtrArray *filter_bots(const Visit *visit) {
    const char *owner = visit_field(visit, "owner");
    g_auto(GStrv) words = search_words(visit_field(visit, "q"));
    GPtrArray *bots = ledger_list_bots(visit->ledger);
    guint kept = 0;
    for (guint i = 0; i < bots->len; i++) {
        SubmittedBot *bot = bots->pdata[i];
        if (bot->retired || (owner && g_ascii_strcasecmp(owner, bot->owner) != 0) ||
            !has_words(bot, words))
            continue;
        bots->pdata[i] = bots->pdata[kept];
        bots->pdata[kept++] = bot;
    }
    g_ptr_array_set_size(bots, (int)kept);
    return bots;
}
