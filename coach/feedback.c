#include "coach/feedback.h"

#include "core/table.h"
#include "core/text.h"
#include "replay/story.h"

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
    if (report->verdict)
        fprintf(out, "Its rating is %s\n\n", report->verdict);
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

static double dealt_by(const double hp[EXCHANGES]) {
    return hp[DEALT_UNANSWERED] + hp[DEALT_IN_TRADES];
}

static double taken_by(const double hp[EXCHANGES]) {
    return hp[TAKEN_UNANSWERED] + hp[TAKEN_IN_TRADES];
}

static char *cell_name(const char *name) {
    char *cell = strdup(name);
    for (char *mark = cell; (mark = strpbrk(mark, "|`<>[]"));)
        *mark = '_';
    return cell;
}

static void add_opponent_damage(FILE *out, Table *table, const PracticeResult *result,
                                int columns) {
    const Tally *tally = &result->tally;
    const double *shots = tally->exchanged[ATTACK_RANGED], *swings = tally->exchanged[ATTACK_MELEE];
    const double pairs[][SIDES] = {{dealt_by(shots), taken_by(shots)},
                                   {dealt_by(swings), taken_by(swings)},
                                   {tally->hill_dealt, tally->hill_taken},
                                   {tally->hills_reached_first[0], tally->hills_reached_first[1]},
                                   {tally->ticks_alone_on_hill[0], tally->ticks_alone_on_hill[1]}};
    OWNED char *name = cell_name(result->name);
    if (table)
        table_add(table, "%s", result->name);
    else
        fprintf(out, "| %s |", name);
    for (int i = 0; i < columns; i++) {
        OWNED char *cell = text_format("%.*f : %.*f", i == 3, pairs[i][0] / tally->matches, i == 3,
                                       pairs[i][1] / tally->matches);
        if (table)
            table_add(table, "%s", cell);
        else
            fprintf(out, " %s |%s", cell, i == columns - 1 ? "\n" : "");
    }
}

/* Writes a table of damage with a row for each opponent. Totals alone can look even when the bot
 * wins every hill against one opponent and none against another. */
static void add_damage_by_opponent(FILE *out, const PracticeReport *report, bool markdown) {
    fputs("\nIn an average match, with the bot's figure before its opponent's:\n\n", out);
    Table *table = markdown ? NULL
                   : report->has_hill
                       ? table_new("against\t>HP by shots\t>by swings\t>by the hill\t>hills "
                                   "reached first\t>ticks alone on the hill")
                       : table_new("against\t>HP by shots\t>by swings");
    if (markdown)
        fputs(report->has_hill
                  ? "| against | HP by shots | by swings | by the hill | hills reached "
                    "first | ticks alone on the hill |\n|---|---|---|---|---|---|\n"
                  : "| against | HP by shots | by swings |\n|---|---|---|\n",
              out);
    for (int i = 0; i < arrlen(report->opponents); i++)
        if (report->opponents[i].tally.matches > 0)
            add_opponent_damage(out, table, &report->opponents[i], report->has_hill ? 5 : 2);
    if (table) {
        table_render(table, out, false);
        table_free(table);
    }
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
    if (arrlen(report->opponents) > 1 || report->has_hill)
        add_damage_by_opponent(out, report, markdown);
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

/* Finds the `length` consecutive ticks in which the bot lost the most HP relative to its opponent,
 * and returns the first of them. The search starts where the bot last fell behind. It stops once
 * the bot trails by half of its final deficit, because by then the match is already lost. If the
 * bot does not end behind, the match's last ticks are chosen. */
static int find_turning_point(const Replay *replay, int side, int length) {
    int ticks = replay_length(replay), level = ticks, worst = ticks - length;
    double final_lead = lead_before(replay, ticks, side), most = 0;
    while (level > 0 && lead_before(replay, level, side) < 0)
        level--;
    for (int first = MAX(level - length + 1, 0);
         first + length <= ticks && final_lead < 0 &&
         (first <= level || lead_before(replay, first, side) > final_lead / 2);
         first++) {
        double lost = lead_before(replay, first, side) - lead_before(replay, first + length, side);
        worst = lost > most ? first : worst;
        most = MAX(most, lost);
    }
    return worst;
}

static void add_turning_point(FILE *out, const Replay *replay, int side) {
    int length = MIN(CLOSEUP_TICKS, replay_length(replay));
    int worst = find_turning_point(replay, side, length);
    fprintf(out, "\n### The turning point of its worst match, as side %c\n\n```text\n", 'A' + side);
    story_closeup(out, replay, worst, worst + length - 1);
    fputs("```\n", out);
}

static void add_opponents(FILE *out, const PracticeReport *report) {
    fputs("| against | won | drawn | lost | HP margin | hits | out of range | badly "
          "aimed |\n|---|---|---|---|---|---|---|---|\n",
          out);
    for (int i = 0; i < arrlen(report->opponents); i++) {
        const PracticeResult *result = &report->opponents[i];
        if (record_matches(&result->record) == 0)
            continue;
        OWNED char *name = cell_name(result->name);
        fprintf(out, "| %s | %d | %d | %d | %+.1f |", name, (int)result->record.wins,
                (int)result->record.draws, (int)result->record.losses, result->record.hp_margin);
        const Tally *tally = &result->tally;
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
    add_opponents(out, report);
    feedback_damage(out, report, true);
    feedback_reasons(
        out, report,
        "\n### Why\n\nThese are totals over its matches. Unlike the table, they count a miss only "
        "if the bot lost HP on that tick, or missed often in a match that it did not win.\n\n",
        "- ");
    /* A report that is too long is cut from its end, so the more useful section comes first. */
    if (card->worst_replay) {
        add_turning_point(out, card->worst_replay, card->worst_index % SIDES);
        fprintf(out, "\n### Its worst match, as side %c\n\n```text\n",
                'A' + card->worst_index % SIDES);
        story_timeline(out, card->worst_replay);
        fputs("```\n", out);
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
    bool has_played = card && card->studied > 0;
    bool only_forfeits =
        has_played && findings && findings[0].is_error && scorecard_forfeited_all(card);
    OWNED char *matches =
        only_forfeits
            ? strdup("It forfeited every match, so there is nothing yet to say about its play.\n")
        : has_played ? feedback_markdown("Practice report", card)
                     : strdup("");
    fprintf(out, "%s\n" ASK_FOR_CODE, matches);
    OWNED char *report = collector_close(&text);
    return text_printable(report);
}
