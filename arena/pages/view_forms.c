/* The pages on which a visitor enters, tries or challenges a bot. */
#include "views.h"

#include "authoring/prompt.h"
#include "bots/examples.h"
#include "coach/report.h"
#include "pages/browser_files.h"

#include <math.h>

/* A drop-down list offers only this many top bots, since a longer list would be unusable. A visitor
 * can choose any other bot from that bot's own page. */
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
                             : json_pack("{ss ss}", "title", "Enter a bot", "prompt", prompt);
}

static json_t *duration_json(double seconds) {
    if (seconds >= 2 * 86400)
        return json_sprintf("%.0f days", floor(seconds / 86400));
    return seconds >= 2 * 3600 ? json_sprintf("%.0f hours", floor(seconds / 3600))
                               : json_sprintf("%.0f minutes", floor(seconds / 60));
}

/* Splits the prompt in two. The page's script inserts the visitor's idea between the parts. */
static json_t *prompt_parts(const Rules *rules) {
    g_autofree char *prompt = prompt_for_forge(rules, &(ForgePrompt){.idea = "\f"});
    g_auto(GStrv) parts = g_strsplit(prompt, "\f", 2);
    return json_pack("{ss ss}", "before_idea", parts[0], "after_idea", parts[1]);
}

static json_t *rules_option(const Rules *rules, const char *remark) {
    g_autofree char *numbers = rules_to_text(rules);
    json_t *option = prompt_parts(rules);
    members_add(option, "{ss ss+ ss}", "name", rules_title(rules), "label", rules_title(rules),
                remark, "numbers", numbers);
    return option;
}

/* Lists the rule sets to choose from, with the current season's rules first. */
static json_t *rules_options(const Board *board) {
    json_t *options =
        json_pack("[o]", rules_option(&board->rules, board->season ? " (this season's)" : ""));
    Rules rules;
    for (int set = 0; rules_name_at(set); set++)
        if (rules_named(rules_name_at(set), &rules) && !rules_equal(&rules, &board->rules))
            json_array_append_new(options, rules_option(&rules, ""));
    return options;
}

static json_t *built_in_options(void) {
    g_autoptr(GPtrArray) names = built_in_names();
    json_t *options = json_array();
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        items_add(options, "{ss so}", "value", name, "label",
                  built_in_rules(name) ? json_sprintf("%s (for %s)", name, built_in_rules(name))
                                       : json_string(name));
    }
    return options;
}

json_t *view_try(const Visit *visit, const Request *request) {
    if (visit->try_mode == TRIES_OFF || request->page > 1)
        return NULL;
    bool on_device = visit->try_mode == TRIES_IN_BROWSER;
    json_t *values = prompt_parts(&visit->board->rules);
    members_add(values, "{ss sb so? so si si so}", "title", "Try a bot", "on_device", on_device,
                "all_rules", on_device ? rules_options(visit->board) : NULL, "options",
                on_device ? built_in_options() : bot_options(visit, visit_field(visit, "against")),
                "most_opponents", TRY_MOST_OPPONENTS, "most_kib", TRY_MOST_BYTES >> 10, "kept_for",
                duration_json(visit->try_seconds));
    return values;
}

/* An empty page with the viewer's styles. A try in the browser shows its match in this page. */
json_t *view_player(const Visit *visit, const Request *request) {
    return visit->try_mode == TRIES_IN_BROWSER && request->page == 1
               ? json_pack("{ss sb s{ss ss}}", "title", "A fight", "framed", true, "replay",
                           "verdict", "A fight", "detail", "")
               : NULL;
}

json_t *view_mine(const Visit *visit, const Request *request) {
    return request->page == 1 ? json_pack("{ss sb}", "title", "My bots", "unlisted", true) : NULL;
}

/* Returns the id of the highest-ranked bot other than `taken`, or `taken` if there is no other. */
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
