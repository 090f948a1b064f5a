/* The pages on which a visitor enters, tries or challenges a bot. */
#include "views.h"

#include "coach/prompt.h"

#include <math.h>

/* Past this a list is of no use, and the bots' own pages lead to the same. */
enum { MOST_OPTIONS = 1000 };

static json_t *bot_option(const Identity *who, const Standing *standing, bool chosen) {
    return json_pack("{ss so sb}", "value", who->id, "label",
                     standing ? json_sprintf("%d. %s", standing->rank, who->label)
                              : text_json(who->label),
                     "chosen", chosen);
}

json_t *bot_options(const Visit *visit, const char *chosen_id) {
    const GArray *standings = visit->board->bots;
    json_t *options = json_array();
    bool listed = !chosen_id;
    for (guint i = 0; i < MIN(standings->len, MOST_OPTIONS); i++) {
        const Standing *standing = standing_at(standings, i);
        for (guint twin = 0; twin <= standing_twin_count(standing); twin++) {
            const Identity *who = twin == 0 ? &standing->who : standing_twin(standing, twin - 1);
            bool chosen = g_strcmp0(who->id, chosen_id) == 0;
            json_array_append_new(options, bot_option(who, standing, chosen));
            listed |= chosen;
        }
    }
    g_autoptr(SubmittedBot) other = listed ? NULL : visit_bot(visit, chosen_id);
    if (other)
        json_array_append_new(options, bot_option(&other->who, visit_standing(visit, other), true));
    return options;
}

json_t *view_enter(const Visit *visit, const Request *request) {
    g_autofree char *prompt = prompt_text(&visit->board->rules);
    return request->page > 1 ? NULL
                             : json_pack("{ss ss ss?}", "title", "Enter a bot", "prompt", prompt,
                                         "entry_url", visit->entry_url);
}

static json_t *duration_json(double seconds) {
    if (seconds >= 2 * 86400)
        return json_sprintf("%.0f days", floor(seconds / 86400));
    return seconds >= 2 * 3600 ? json_sprintf("%.0f hours", floor(seconds / 3600))
                               : json_sprintf("%.0f minutes", floor(seconds / 60));
}

/* The page's script puts the idea between the two parts of the prompt. */
json_t *view_try(const Visit *visit, const Request *request) {
    if (!visit->takes_tries || request->page > 1)
        return NULL;
    g_autofree char *prompt = prompt_for_forge(&visit->board->rules, &(ForgeBrief){"\f"});
    g_auto(GStrv) parts = g_strsplit(prompt, "\f", 2);
    return json_pack("{ss ss ss so si si so}", "title", "Try a bot", "before_idea", parts[0],
                     "after_idea", parts[1], "options",
                     bot_options(visit, visit_field(visit, "against")), "most_opponents",
                     TRY_MOST_OPPONENTS, "most_kib", TRY_MOST_BYTES >> 10, "kept_for",
                     duration_json(visit->try_seconds));
}

/* The best bot, or the next if that one is taken. */
static const char *id_other_than(const GArray *standings, const char *taken) {
    for (guint i = 0; i < standings->len; i++)
        if (g_strcmp0(standing_at(standings, i)->who.id, taken) != 0)
            return standing_at(standings, i)->who.id;
    return taken;
}

json_t *view_challenge(const Visit *visit, const Request *request) {
    const GArray *standings = visit->board->bots;
    g_autoptr(SubmittedBot) named = request->id ? visit_ranked_bot(visit, request->id) : NULL;
    if (request->page > 1 || (request->id && !named))
        return NULL;
    const char *first = named ? request->id : visit_field(visit, "bot_a_id"),
               *second = visit_field(visit, "bot_b_id");
    first = first ? first : id_other_than(standings, NULL);
    second = second ? second : id_other_than(standings, first);
    return json_pack("{ss s{so} s{so} so sb}", "title", "Challenge", "side_a", "options",
                     bot_options(visit, first), "side_b", "options", bot_options(visit, second),
                     "seed", text_json(visit_field(visit, "seed")), "has_bots", standings->len > 0);
}
