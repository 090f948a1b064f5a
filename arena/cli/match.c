/* match, matches, show and watch. */
#include "cli/commands.h"

#include "cli/standings.h"
#include "ledger/archive.h"
#include "ledger/bots.h"
#include "replay/story.h"
#include "replay/watch.h"
#include "support/files.h"
#include "support/print.h"
#include "support/table.h"
#include "support/text.h"

static bool save_copy(const Replay *replay, const char *path, GError **error) {
    g_autoptr(GBytes) content = replay_to_gzip(replay);
    return file_write(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content), error);
}

static bool record_and_report(Invocation *invocation, PlayedMatch *match, GError **error) {
    const char *copy = option_text(invocation, OPTION_REPLAY, NULL);
    g_autoptr(json_t) row = archive_record(invocation->ledger, match, "match", error);
    if (!row)
        return false;
    if (copy && !save_copy(match->replay, copy, error))
        return fail_within(error, "match %s is recorded, but ", match->id);
    g_autoptr(json_t) shown = match_row_json(invocation->ledger, row);
    if (copy)
        json_object_set_new(shown, "replay", text_json(copy));
    g_autoptr(GString) summary = g_string_new(NULL);
    if (print_json(invocation, json_incref(shown))) {
        story_problems(summary, match->replay, false);
        fputs(summary->str, stderr);
        return true;
    }
    if (option_given(invocation, OPTION_WATCH))
        replay_watch(match->replay);
    story_summary(summary, match->replay, terminal_wants_colour());
    fputs(summary->str, stdout);
    print_safely(stdout,
                 "\nReplay: %s\nSee it: botarena watch %.8s  (or show, or export -o fight.html)\n",
                 row_text(shown, "replay"), match->id);
    return true;
}

static bool check_copy_path(const char *path, GError **error) {
    if (path && g_regex_match_simple("^-$|\\.(html|gif|png)$", path, G_REGEX_RAW, 0))
        return fail(error, FAILURE_USAGE,
                    "--replay saves a gzipped replay in a file. For %s, play and then use "
                    "`botarena export`",
                    path);
    return !path || check_output_path(path, error);
}

bool run_match(Invocation *invocation, GError **error) {
    Rules rules;
    if (!check_copy_path(option_text(invocation, OPTION_REPLAY, NULL), error) ||
        !invocation_rules(invocation, &rules, error))
        return false;
    /* First, so that Python starts while the bots and the ledger are read. */
    g_autoptr(Sandbox) sandbox = sandbox_open(invocation_sandbox(invocation), error);
    g_autoptr(Bot) a = sandbox ? invocation_bot(invocation, invocation->arguments[0], error) : NULL;
    g_autoptr(Bot) b = a ? invocation_bot(invocation, invocation->arguments[1], error) : NULL;
    if (!b || !invocation_ledger(invocation, error))
        return false;
    for (int side = 0; side < SIDES; side++) {
        g_autofree char *text = bot_warning(side == 0 ? a : b);
        if (text)
            warning("%s", text);
    }
    g_autoptr(PlayedMatch) match = play_match(
        sandbox, &(MatchPlan){{a, b}, &rules, option_number(invocation, OPTION_SEED, 0)}, error);
    return match && played_match_check_loaded(match, 0, error) &&
           played_match_check_loaded(match, 1, error) &&
           record_and_report(invocation, match, error);
}

static void print_matches(const json_t *matches, gint64 total, const char *bot) {
    if (total == 0 && bot)
        print_safely(stdout, "%s has no matches yet.\n", bot);
    else if (total == 0)
        puts("No matches yet. Play one: botarena match rusher kiter");
    else
        print_match_list(matches);
    if ((gint64)json_array_size(matches) < total)
        printf("%zu of %" G_GINT64_FORMAT " matches; --limit shows more.\n",
               json_array_size(matches), total);
}

/* A name that has played counts too, since a local bot's files change between its matches. */
static json_t *hashes_of(Invocation *invocation, const char *argument, GError **error) {
    g_autoptr(GError) unsubmitted = NULL;
    g_autoptr(GError) unresolved = NULL;
    g_autoptr(json_t) submitted =
        address_is_url(argument) ? invocation_submitted(invocation, argument, &unsubmitted) : NULL;
    g_autoptr(Bot) bot = submitted ? NULL : invocation_bot(invocation, argument, &unresolved);
    if (submitted || (bot && bot->id))
        return ledger_version_hashes(invocation->ledger,
                                     submitted ? row_text(submitted, "id") : bot->id);
    g_autoptr(json_t) namesakes = ledger_bots_named(invocation->ledger, argument);
    g_autoptr(json_t) hashes = ledger_sources_named(invocation->ledger, bot ? bot->name : argument);
    if (bot)
        json_array_append_new(hashes, json_string(bot->source_hash));
    if (bot || (json_array_size(hashes) > 0 && json_array_size(namesakes) == 0))
        return g_steal_pointer(&hashes);
    g_propagate_error(error, g_steal_pointer(&unresolved));
    return NULL;
}

bool run_matches(Invocation *invocation, GError **error) {
    Ledger *ledger = invocation_ledger(invocation, error);
    const char *bot = option_text(invocation, OPTION_BOT, NULL);
    g_autoptr(json_t) hashes = ledger && bot ? hashes_of(invocation, bot, error) : NULL;
    if (!ledger || (bot && !hashes))
        return false;
    g_autoptr(json_t) rows = ledger_list_matches(ledger, hashes, G_MAXINT64,
                                                 option_number(invocation, OPTION_LIMIT, 20));
    gint64 total = ledger_count_matches(ledger, hashes);
    if (!ledger_ok(ledger, error))
        return false;
    g_autoptr(json_t) matches = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_array_append_new(matches, match_row_json(ledger, json_array_get(rows, i)));
    if (!print_json(invocation,
                    json_pack("{sI sO}", "total", (json_int_t)total, "matches", matches)))
        print_matches(matches, total, bot);
    return true;
}

static json_t *replay_outline(const Replay *replay) {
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

static bool tell_match(Invocation *invocation, bool animated, GError **error) {
    g_autoptr(json_t) row = NULL;
    g_autoptr(Replay) replay = invocation_replay(invocation, invocation->arguments[0], &row, error);
    if (!replay)
        return false;
    if (animated && !option_given(invocation, OPTION_JSON))
        replay_watch(replay);
    g_autoptr(GString) story = g_string_new(NULL);
    story_summary(story, replay, terminal_wants_colour() && !option_given(invocation, OPTION_JSON));
    story_timeline(g_string_append_c(story, '\n'), replay);
    if (option_given(invocation, OPTION_LOGS))
        story_logs(g_string_append_c(story, '\n'), replay);
    json_t *shown = row ? match_row_json(invocation->ledger, row) : replay_outline(replay);
    json_object_set_new(shown, "story", json_string(story->str));
    if (!print_json(invocation, shown))
        fputs(story->str, stdout);
    return true;
}

bool run_show(Invocation *invocation, GError **error) {
    return tell_match(invocation, false, error);
}

bool run_watch(Invocation *invocation, GError **error) {
    return tell_match(invocation, true, error);
}
