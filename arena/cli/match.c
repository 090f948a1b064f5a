/* Implements `match`, `show` and `watch`. */
#include "run.h"

#include "ledger/archive.h"
#include "present/matches.h"
#include "replay/story.h"
#include "replay/watch.h"
#include "support/files.h"
#include "support/print.h"
#include "support/terminal.h"

static bool save_copy(LazyLedger *ledger, Replay *replay, const char *path, GError **error) {
    if (!lookup_hide_private_code(ledger, replay, error))
        return false;
    g_autoptr(GBytes) content = replay_to_gzip(replay);
    return file_write(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content), error);
}

static bool record_and_report(Invocation *invocation, PlayedMatch *match, GError **error) {
    const char *copy = option_text(invocation, OPTION_REPLAY, NULL);
    g_autoptr(MatchRecord) record =
        archive_record(invocation->ledger.ledger, match, KIND_SINGLE, error);
    if (!record)
        return false;
    if (copy && !save_copy(&invocation->ledger, match->replay, copy, error))
        return fail_within(error, "match %s is recorded, but ", match->id);
    g_autofree char *path =
        copy ? g_strdup(copy) : g_build_filename(invocation->ledger.home, record->replay, NULL);
    json_t *shown = match_json(record, invocation->ledger.home);
    json_object_set_new(shown, "replay", text_json(path));
    if (print_json(invocation, shown)) {
        story_problems(stderr, match->replay, false);
        return true;
    }
    if (option_given(invocation, OPTION_WATCH))
        replay_watch(match->replay);
    story_summary(stdout, match->replay, terminal_wants_colour());
    print_safely(stdout,
                 "\nReplay: %s\nSee it: botarena watch %.8s  (or show, or export -o fight.html)\n",
                 path, match->id);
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
    /* Open the sandbox first, so that Python starts up while the bots and the ledger are read. */
    g_autoptr(Sandbox) sandbox = sandbox_open(invocation_sandbox(invocation), error);
    g_autoptr(Bot) a = sandbox ? invocation_bot(invocation, invocation->arguments[0], error) : NULL;
    g_autoptr(Bot) b = a ? invocation_bot(invocation, invocation->arguments[1], error) : NULL;
    if (!b || !invocation_ledger(invocation, error))
        return false;
    for (int side = 0; side < SIDES; side++) {
        const Bot *bot = side == 0 ? a : b;
        g_autofree char *text =
            /* For a model's answer, invocation_bot() has already printed the warning. */
            bot->from_answer ? NULL : bot_warning(bot);
        if (text)
            warning("%s", text);
    }
    g_autoptr(PlayedMatch) match = play_match(
        sandbox,
        &(MatchPlan){
            .bots = {a, b}, .rules = &rules, .seed = option_number(invocation, OPTION_SEED, 0)},
        error);
    return match && played_match_check_loaded(match, 0, error) &&
           played_match_check_loaded(match, 1, error) &&
           record_and_report(invocation, match, error);
}

static bool tell_match(Invocation *invocation, bool animated, GError **error) {
    g_autoptr(MatchRecord) record = NULL;
    g_autoptr(Replay) replay =
        lookup_replay(&invocation->ledger, invocation->arguments[0], &record, error);
    if (!replay)
        return false;
    int first, last;
    bool close =
        option_given(invocation, OPTION_FROM_TICK) || option_given(invocation, OPTION_TO_TICK);
    if (!option_ticks(invocation, replay, &first, &last, error))
        return false;
    if (animated && !option_given(invocation, OPTION_JSON))
        replay_watch(replay);
    Collector told;
    FILE *out = collector_open(&told);
    story_summary(out, replay, terminal_wants_colour() && !option_given(invocation, OPTION_JSON));
    fputc('\n', out);
    if (close)
        story_closeup(out, replay, first, last);
    else
        story_timeline(out, replay);
    if (option_given(invocation, OPTION_LOGS)) {
        fputc('\n', out);
        story_logs(out, replay, first ? first : TICK_LOAD, last);
    }
    g_autofree char *story = collector_close(&told);
    json_t *shown =
        record ? match_json(record, invocation->ledger.home) : replay_outline_json(replay);
    json_object_set_new(shown, "story", json_string(story));
    if (!print_json(invocation, shown))
        fputs(story, stdout);
    return true;
}

bool run_show(Invocation *invocation, GError **error) {
    return tell_match(invocation, false, error);
}

bool run_watch(Invocation *invocation, GError **error) {
    return tell_match(invocation, true, error);
}
