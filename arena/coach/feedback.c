#include "coach/feedback.h"

#include "replay/story.h"
#include "support/text.h"

enum { CLOSEUP_TICKS = 8 };

void feedback_findings(GString *out, const GArray *findings) {
    for (guint i = 0; i < findings->len; i++) {
        const CheckFinding *finding = &g_array_index(findings, CheckFinding, i);
        g_autofree char *where = text_line(finding->where, 300);
        g_string_append_printf(out, "%s: %s: %s", where, finding->is_error ? "error" : "warning",
                               finding->message);
        if (finding->count > 1)
            g_string_append_printf(out, " (%d times)", finding->count);
        g_string_append_c(out, '\n');
    }
}

void feedback_headline(GString *out, const PracticeReport *report) {
    const Record *record = &report->total.record;
    g_string_append_printf(out, "%s won %d, drew %d and lost %d: %.0f%% of the points, with ",
                           report->total.name, (int)record->wins, (int)record->draws,
                           (int)record->losses, 100 * report->total.score);
    g_autofree char *gaps = feedback_gaps(report);
    if (!gaps)
        g_string_append_printf(out, "%d hits and ", report->hits);
    g_string_append_printf(out, "an HP margin of %+.1f.\n\n%s%s", record->hp_margin,
                           gaps ? gaps : "", gaps ? "\n\n" : "");
}

char *feedback_gaps(const PracticeReport *report) {
    int games = (int)record_matches(&report->total.record);
    if (report->studied >= games)
        return NULL;
    GString *text = g_string_new(NULL);
    if (report->studied == 0)
        g_string_append(
            text,
            "Its replays were pruned or cannot be read, so its hits and mistakes are not known.");
    else
        g_string_printf(
            text,
            "Its hits and mistakes are counted in %d of its %d games, whose replays were read.",
            report->studied, games);
    if (report->faults > 0)
        g_string_append_printf(text, " In all of its games it had %d fault%s.", report->faults,
                               plural(report->faults));
    return g_string_free(text, FALSE);
}

void feedback_reasons(GString *out, const PracticeReport *report, const char *heading,
                      const char *bullet) {
    if (report->reasons->len + report->problems->len > 0)
        g_string_append(out, heading);
    for (guint i = 0; i < report->problems->len; i++) {
        const Remark *problem = &g_array_index(report->problems, Remark, i);
        g_string_append_printf(out, "%s%d× %s\n", bullet, problem->count, problem->message);
    }
    for (guint i = 0; i < report->reasons->len; i++) {
        const Remark *reason = &g_array_index(report->reasons, Remark, i);
        g_string_append_printf(out, "%s%d %s.\n", bullet, reason->count, reason->message);
    }
}

static double lead_before(const Replay *replay, int tick, int side) {
    return replay_before(replay, tick)[side].hp - replay_before(replay, tick)[1 - side].hp;
}

/* The ticks in which it lost most ground, or in a stand-off, the last ones. */
static void add_worst_ticks(GString *out, const Replay *replay, int side) {
    int length = MIN(CLOSEUP_TICKS, replay_length(replay)), worst = 0;
    double most = -G_MAXDOUBLE;
    for (int first = 0; first + length <= replay_length(replay); first++) {
        double lost = lead_before(replay, first, side) - lead_before(replay, first + length, side);
        worst = lost >= most ? first : worst;
        most = MAX(most, lost);
    }
    g_string_append(out, "\n### The worst ticks of that game\n\n```text\n");
    story_closeup(out, replay, worst, worst + length - 1);
    g_string_append(out, "```\n");
}

void feedback_markdown(GString *out, const PracticeReport *report, const Practice *practice) {
    feedback_headline(g_string_append(out, "## Practice report\n\n"), report);
    g_string_append(out, "| against | won | drawn | lost | HP margin | hits | out of range | badly "
                         "aimed |\n|---|---|---|---|---|---|---|---|\n");
    for (guint i = 0; i < report->opponents->len; i++) {
        const PracticeResult *result = &g_array_index(report->opponents, PracticeResult, i);
        if (record_matches(&result->record) == 0)
            continue;
        g_autofree char *name = g_strdelimit(g_strdup(result->name), "|`<>[]", '_');
        g_string_append_printf(out, "| %s | %d | %d | %d | %+.1f |", name, (int)result->record.wins,
                               (int)result->record.draws, (int)result->record.losses,
                               result->record.hp_margin);
        const Tally *tally = &practice->tallies[i];
        const int *swings = tally->strikes[ATTACK_MELEE], *shots = tally->strikes[ATTACK_RANGED];
        g_string_append_printf(
            out, tally->ticks == 0 ? " ? | ? | ? |\n" : " %d | %d | %d |\n",
            tally_landed(tally, ATTACK_MELEE) + tally_landed(tally, ATTACK_RANGED),
            swings[STRIKE_RANGE] + shots[STRIKE_RANGE], swings[STRIKE_AIM] + shots[STRIKE_AIM]);
    }
    feedback_reasons(out, report, "\n### Why\n\n", "- ");
    if (!practice->worst_replay)
        return;
    g_string_append_printf(out, "\n### Its worst game, as side %c\n\n```text\n",
                           'A' + practice->worst_index % SIDES);
    story_timeline(out, practice->worst_replay);
    g_string_append(out, "```\n");
    add_worst_ticks(out, practice->worst_replay, practice->worst_index % SIDES);
}
