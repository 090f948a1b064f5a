#include "coach/feedback.h"

#include "replay/story.h"
#include "support/text.h"

void feedback_findings(GString *out, const CheckReport *report) {
    for (guint i = 0; i < report->findings->len; i++) {
        const CheckFinding *finding = &g_array_index(report->findings, CheckFinding, i);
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
    g_string_append_printf(out,
                           "%s won %d, drew %d and lost %d: %.0f%% of the points, with %d "
                           "hits and an HP margin of %+.1f.\n\n",
                           report->total.name, (int)record->wins, (int)record->draws,
                           (int)record->losses, 100 * report->total.score, report->hits,
                           record->hp_margin);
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

void feedback_markdown(GString *out, const PracticeReport *report, const Practice *practice) {
    feedback_headline(g_string_append(out, "## Practice report\n\n"), report);
    g_string_append(out, "| against | won | drawn | lost | HP margin |\n|---|---|---|---|---|\n");
    for (guint i = 0; i < report->opponents->len; i++) {
        const PracticeResult *result = &g_array_index(report->opponents, PracticeResult, i);
        g_autofree char *name = g_strdelimit(g_strdup(result->name), "|`<>[]", '_');
        g_string_append_printf(out, "| %s | %d | %d | %d | %+.1f |\n", name,
                               (int)result->record.wins, (int)result->record.draws,
                               (int)result->record.losses, result->record.hp_margin);
    }
    feedback_reasons(out, report, "\n### Why\n\n", "- ");
    if (!practice->worst_replay)
        return;
    g_string_append_printf(out, "\n### Its worst game, as side %c\n\n```text\n",
                           'A' + practice->worst_index % SIDES);
    story_timeline(out, practice->worst_replay);
    g_string_append(out, "```\n");
}
