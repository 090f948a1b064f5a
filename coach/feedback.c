#include "coach/feedback.h"

#include "core/table.h"
#include "core/text.h"
#include "replay/story.h"
#include <float.h>

enum { CLOSEUP_TICKS = 8 };

void feedback_findings(FILE *out, const CheckFinding *findings) {
    for (int i = 0; i < arrlen(findings); i++) {
        const CheckFinding *finding = &findings[i];
        OWNED char *where = text_line(finding->where, 300);
        fprintf(out, "%s: %s: %s", where, finding->is_error ? "error" : "warning",
                finding->message);
        if (finding->count > 1)
            fprintf(out, " (%d times)", finding->count);
        fputc('\n', out);
    }
}

void feedback_headline(FILE *out, const PracticeReport *report) {
    const Record *record = &report->total.record;
    fprintf(out, "%s won %d, drew %d and lost %d: %.0f%% of the points, with ", report->total.name,
            (int)record->wins, (int)record->draws, (int)record->losses, 100 * report->total.score);
    OWNED char *gaps = feedback_gaps(report);
    if (!gaps)
        fprintf(out, "%d hits and ", report->hits);
    fprintf(out, "an HP margin of %+.1f, under %s rules.\n\n%s%s", record->hp_margin, report->rules,
            gaps ? gaps : "", gaps ? "\n\n" : "");
    if (report->forfeit_wins > 0)
        fprintf(out,
                "%d of those wins came because the opponent forfeited, which says nothing about "
                "how this bot plays.\n\n",
                report->forfeit_wins);
}

char *feedback_gaps(const PracticeReport *report) {
    int matches = (int)record_matches(&report->total.record);
    if (report->studied >= matches)
        return NULL;
    Collector collector;
    FILE *text = collector_open(&collector);
    if (report->studied == 0)
        fputs("Its replays were pruned or cannot be read, so its hits and mistakes are not known.",
              text);
    else
        fprintf(
            text,
            "Its hits and mistakes are counted in %d of its %d matches, whose replays were read.",
            report->studied, matches);
    if (report->faults > 0)
        fprintf(text, " In all of its matches it had %d fault%s.", report->faults,
                plural(report->faults));
    return collector_close(&collector);
}

static void add_damage_row(FILE *out, Table *table, const char *source, const double hp[EXCHANGES],
                           int matches) {
    if (table)
        table_add(table, "%s", source);
    else
        fprintf(out, "| %s |", source);
    for (int i = 0; i < EXCHANGES; i++)
        if (table)
            table_add(table, "%.1f", hp[i] / matches);
        else
            fprintf(out, " %.1f |%s", hp[i] / matches, i == EXCHANGES - 1 ? "\n" : "");
}

void feedback_damage(FILE *out, const PracticeReport *report, bool markdown) {
    const Tally *tally = &report->tally;
    if (report->studied == 0)
        return;
    Table *table = markdown
                       ? NULL
                       : table_new("HP a match\t>dealt unanswered\t>dealt in trades\t>taken in "
                                   "trades\t>taken unanswered");
    fputs(!markdown ? "\n"
                    : "\n### Where the HP went\n\nA trade is a tick on which both bots hit.\n\n| "
                      "HP a match | dealt unanswered | dealt in trades "
                      "| taken in trades | taken unanswered |\n|---|---|---|---|---|\n",
          out);
    add_damage_row(out, table, "shots", tally->exchanged[ATTACK_RANGED], report->studied);
    add_damage_row(out, table, "swings", tally->exchanged[ATTACK_MELEE], report->studied);
    if (report->has_hill)
        add_damage_row(out, table, "the hill",
                       (double[]){tally->hill_dealt, 0, 0, tally->hill_taken}, report->studied);
    if (table) {
        table_render(table, out, false);
        table_free(table);
    }
}

void feedback_reasons(FILE *out, const PracticeReport *report, const char *heading,
                      const char *bullet) {
    if (arrlen(report->reasons) + arrlen(report->problems) > 0)
        fputs(heading, out);
    for (int i = 0; i < arrlen(report->problems); i++) {
        const Observation *problem = &report->problems[i];
        fprintf(out, "%s%d× %s\n", bullet, problem->count, problem->message);
    }
    for (int i = 0; i < arrlen(report->reasons); i++) {
        const Observation *reason = &report->reasons[i];
        fprintf(out, "%s%d %s.\n", bullet, reason->count, reason->message);
    }
}

static double lead_before(const Replay *replay, int tick, int side) {
    return replay_before(replay, tick)[side].hp - replay_before(replay, tick)[1 - side].hp;
}

/* Shows the run of ticks in which the bot lost the most HP relative to its opponent. Ties go to the
 * latest run, so a stand-off shows the last ticks. */
static void add_worst_ticks(FILE *out, const Replay *replay, int side) {
    int length = MIN(CLOSEUP_TICKS, replay_length(replay)), worst = 0;
    double most = -DBL_MAX;
    for (int first = 0; first + length <= replay_length(replay); first++) {
        double lost = lead_before(replay, first, side) - lead_before(replay, first + length, side);
        worst = lost >= most ? first : worst;
        most = MAX(most, lost);
    }
    fputs("\n### The worst ticks of that match\n\n```text\n", out);
    story_closeup(out, replay, worst, worst + length - 1);
    fputs("```\n", out);
}

static void add_opponents(FILE *out, const PracticeReport *report, const Scorecard *card) {
    fputs("| against | won | drawn | lost | HP margin | hits | out of range | badly "
          "aimed |\n|---|---|---|---|---|---|---|---|\n",
          out);
    for (int i = 0; i < arrlen(report->opponents); i++) {
        const PracticeResult *result = &report->opponents[i];
        if (record_matches(&result->record) == 0)
            continue;
        OWNED char *name = strdup(result->name);
        for (char *mark = name; (mark = strpbrk(mark, "|`<>[]"));)
            *mark = '_';
        fprintf(out, "| %s | %d | %d | %d | %+.1f |", name, (int)result->record.wins,
                (int)result->record.draws, (int)result->record.losses, result->record.hp_margin);
        const Tally *tally = &card->tallies[i];
        fprintf(out, tally->ticks == 0 ? " ? | ? | ? |\n" : " %d | %d | %d |\n", tally_hits(tally),
                tally_count(tally, STRIKE_RANGE), tally_count(tally, STRIKE_AIM));
    }
}

char *feedback_markdown(const char *title, const Scorecard *card) {
    PracticeReport *report = practice_report(card);
    Collector text;
    FILE *out = collector_open(&text);
    fprintf(out, "## %s\n\n", title);
    feedback_headline(out, report);
    add_opponents(out, report, card);
    feedback_damage(out, report, true);
    feedback_reasons(
        out, report,
        "\n### Why\n\nThese are totals over its matches. Unlike the table, they count a "
        "miss only if it cost something.\n\n",
        "- ");
    if (card->worst_replay) {
        fprintf(out, "\n### Its worst match, as side %c\n\n```text\n",
                'A' + card->worst_index % SIDES);
        story_timeline(out, card->worst_replay);
        fputs("```\n", out);
        add_worst_ticks(out, card->worst_replay, card->worst_index % SIDES);
    }
    practice_report_free(report);
    return collector_close(&text);
}

char *feedback_for_model(const CheckFinding *findings, const char *notice, const Scorecard *card) {
    Collector text;
    FILE *out = collector_open(&text);
    if (arrlen(findings) > 0) {
        fputs("## Mistakes\n\n```text\n", out);
        feedback_findings(out, findings);
        fputs("```\n\n", out);
    }
    if (notice)
        fprintf(out, "%s\n\n", notice);
    OWNED char *matches =
        card && card->studied > 0 ? feedback_markdown("Practice report", card) : strdup("");
    fprintf(out, "%s\n" ASK_FOR_CODE, matches);
    OWNED char *report = collector_close(&text);
    return text_printable(report);
}
