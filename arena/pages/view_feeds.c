/* The Atom feeds of the arena and of each bot, and a bot's badge. */
#include "views.h"

#include "history.h"
#include "ledger/history.h"

enum { MOST_ENTRIES = 20, BADGE_NAME_CHARACTERS = 24, LETTER_PIXELS = 7, PADDING_PIXELS = 12 };

/* Takes ownership of `title`. */
static json_t *entry_of(gint64 run, gint64 ended_at, json_t *title, const char *summary,
                        const char *path) {
    return json_pack("{sI so so so ss}", "run", (json_int_t)run, "updated", time_json(ended_at),
                     "title", title, "summary", text_json(summary), "path", path);
}

/* Takes ownership of `entries`, which must be ordered newest first. */
static json_t *feed_of(const Visit *visit, const char *title, const char *subject, json_t *entries,
                       gint64 begun_at) {
    g_autofree char *arena = ledger_arena_id(visit->ledger);
    json_t *newest = json_object_get(json_array_get(entries, 0), "updated");
    return json_pack("{so so so so}", "title", text_json(title), "feed_id",
                     json_sprintf("urn:botarena:%s:%s", arena, subject), "updated",
                     newest ? json_incref(newest) : time_json(begun_at), "entries", entries);
}

static const Move *move_at(const GPtrArray *moves, guint index) {
    return moves->pdata[index];
}

json_t *view_feed(const Visit *visit, const Request *request) {
    g_autoptr(GPtrArray) moves = ledger_moves_of_runs(visit->ledger, MOST_ENTRIES);
    json_t *entries = json_array();
    for (guint i = 0; i < moves->len;) {
        const Move *first = move_at(moves, i);
        g_autoptr(GString) summary = g_string_new(NULL);
        for (; i < moves->len && move_at(moves, i)->run == first->run; i++) {
            const Move *move = move_at(moves, i);
            g_autofree char *told = history_tell_move(move->old_rank, move->rank);
            g_string_append_printf(summary, "%s%s %s.", summary->len ? " " : "", move->label, told);
        }
        json_t *title = first->rank > 1 ? json_string("The ladder has played")
                                        : json_sprintf("%s %s the lead", first->label,
                                                       first->old_rank == 1 ? "keeps" : "takes");
        json_array_append_new(entries, entry_of(first->run, first->ended_at, title, summary->str,
                                                visit_is_live(visit) ? "" : "index.html"));
    }
    return feed_of(visit, brand_name(&visit->brand), "ladder", entries, 0);
}

static char *tell_passes(const GPtrArray *passes, gint64 run) {
    GString *told = g_string_new(NULL);
    for (guint i = 0; i < passes->len; i++)
        if (move_at(passes, i)->run == run)
            g_string_append_printf(told, "%s%s", told->len ? ", " : " It was passed by ",
                                   move_at(passes, i)->label);
    return g_string_free(g_string_append(told, told->len ? "." : ""), FALSE);
}

/* The feed has an entry for each tournament in which the bot's rank or version changed, or another
 * bot overtook it. A change of rating alone gets no entry. */
json_t *view_bot_feed(const Visit *visit, const Request *request) {
    enum { MOST_PLACES_READ = 366 };
    g_autoptr(SubmittedBot) bot = visit_bot(visit, request->id);
    if (!bot)
        return NULL;
    g_autoptr(GPtrArray) places = ledger_places_of(visit->ledger, request->id, MOST_PLACES_READ),
                         passes = ledger_passes_of(visit->ledger, request->id);
    g_autofree char *path =
        g_strconcat("bots/", request->id, visit_is_live(visit) ? "" : ".html", "#history", NULL);
    json_t *entries = json_array();
    for (guint i = places->len;
         i-- > (places->len == MOST_PLACES_READ) && json_array_size(entries) < MOST_ENTRIES;) {
        const Ranking *place = places->pdata[i], *old = places->pdata[i > 0 ? i - 1 : 0];
        int old_rank = i > 0 && old->season == place->season ? old->rank : 0;
        g_autofree char *told = history_tell_move(old_rank, place->rank),
                        *passed = tell_passes(passes, place->run);
        g_autofree char *summary =
            g_strdup_printf("Version %d has a rating of %d in season %d.%s", place->version,
                            place->rating, (int)place->season, passed);
        if (old_rank != place->rank || *passed || old->version != place->version)
            json_array_append_new(entries, entry_of(place->run, place->ended_at,
                                                    json_sprintf("%s %s", bot->who.label, told),
                                                    summary, path));
    }
    return feed_of(visit, bot->who.label, bot->who.id, entries, bot->submitted_at);
}

json_t *view_badge(const Visit *visit, const Request *request) {
    g_autoptr(SubmittedBot) bot = visit_bot(visit, request->id);
    if (!bot)
        return NULL;
    const Standing *standing = visit_standing(visit, bot);
    g_autofree char *name = text_line(brand_name(&visit->brand), BADGE_NAME_CHARACTERS);
    g_autofree char *says =
        standing ? g_strdup_printf("rank %d of %u", standing->rank, visit->board->bots->len)
                 : g_strdup(bot->withdrawn ? "withdrawn" : "unranked");
    int left = LETTER_PIXELS * text_width(name) + PADDING_PIXELS,
        right = LETTER_PIXELS * text_width(says) + PADDING_PIXELS;
    return json_pack("{ss ss si si si si}", "name", name, "says", says, "left", left, "width",
                     left + right, "name_at", left / 2, "says_at", left + right / 2);
}
