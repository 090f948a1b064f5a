#include "present/coach.h"

#include "coach/feedback.h"
#include "support/print.h"
#include "support/terminal.h"

static const char *const VERDICT_NAMES[] = {
    [VERDICT_BETTER] = "better", [VERDICT_WORSE] = "worse", [VERDICT_UNCLEAR] = "unclear"};

json_t *check_json(const Bot *bot, const CheckReport *report) {
    g_autofree char *written = findings_to_json(report->findings);
    json_t *findings = json_loads(written, 0, NULL);
    GBytes *code = bot->from_answer ? program_file(bot->program, 0)->content : NULL;
    return json_pack(
        "{ss ss sf sb sb sI sf so so}", "name", bot->name, "rules", report->rules, "mean_call_ms",
        (double)report->mean_call_us / 1000, "ok", report->ok, "cut_short", report->cut_short,
        "calls", (json_int_t)report->calls, "slowest_call_ms",
        (double)report->slowest_call_us / 1000, "findings", findings, "code",
        code ? json_stringn(g_bytes_get_data(code, NULL), g_bytes_get_size(code)) : json_null());
}

void print_check(const Bot *bot, const CheckReport *report, const Rules *rules) {
    Collector collector;
    FILE *text = collector_open(&collector);
    feedback_findings(text, report->findings);
    if (report->ok)
        fprintf(
            text,
            "%s has no errors in %d calls, under %s rules. The calls took %.2f ms on average. The "
            "slowest took %.1f of %d ms.\n",
            bot->name, (int)report->calls, report->rules, (double)report->mean_call_us / 1000,
            (double)report->slowest_call_us / 1000, rules->tick_ms);
    else
        fprintf(text, "The bot was checked under %s rules.\n", report->rules);
    if (report->ok && report->cut_short)
        fputs("The bot is slow, so this check saw only the first ticks of each match. `botarena "
              "practice` plays whole matches.\n",
              text);
    if (bot->undeclared && !bot->single_file)
        fprintf(text, "Before you submit it: %s.\n", bot->undeclared);
    g_autofree char *whole = collector_close(&collector);
    print_safely(stdout, "%s", whole);
}

static json_t *result_json(const PracticeResult *result) {
    const Record *record = &result->record;
    return json_pack("{ss si si si sf sf}", "name", result->name, "wins", (int)record->wins,
                     "draws", (int)record->draws, "losses", (int)record->losses, "score",
                     result->score, "hp_margin", record->hp_margin);
}

static json_t *observations_json(const Observation *observations) {
    json_t *array = json_array();
    for (int i = 0; i < arrlen(observations); i++) {
        const Observation *observation = &observations[i];
        json_array_append_new(array,
                              observation->cause
                                  ? json_pack("{ss si ss}", "cause", observation->cause, "count",
                                              observation->count, "message", observation->message)
                                  : json_pack("{ss si}", "message", observation->message, "count",
                                              observation->count));
    }
    return array;
}

static json_t *exchanged_json(const double hp[EXCHANGES]) {
    return json_pack("{sf sf sf sf}", "dealt_unanswered", hp[DEALT_UNANSWERED], "dealt_in_trades",
                     hp[DEALT_IN_TRADES], "taken_in_trades", hp[TAKEN_IN_TRADES],
                     "taken_unanswered", hp[TAKEN_UNANSWERED]);
}

static json_t *damage_json(const Tally *tally) {
    return json_pack("{so so s{sf sf}}", "ranged", exchanged_json(tally->exchanged[ATTACK_RANGED]),
                     "melee", exchanged_json(tally->exchanged[ATTACK_MELEE]), "hill", "dealt",
                     tally->hill_dealt, "taken", tally->hill_taken);
}

json_t *practice_json(const PracticeReport *report) {
    json_t *object = result_json(&report->total), *opponents = json_array();
    for (int i = 0; i < arrlen(report->opponents); i++) {
        json_t *row = result_json(&report->opponents[i]);
        members_add(row, "{so}", "damage", damage_json(&report->opponents[i].tally));
        json_array_append_new(opponents, row);
    }
    members_add(object, "{ss?}", "verdict", report->verdict);
    members_add(object, "{ss so si so so so}", "rules", report->rules, "damage",
                damage_json(&report->tally), "hits", report->hits, "opponents", opponents, "why",
                observations_json(report->reasons), "problems",
                observations_json(report->problems));
    return object;
}

char *practice_text(const PracticeReport *report) {
    g_autoptr(Table) table = table_new("against\t>won\t>drawn\t>lost\t>HP margin");
    for (int i = 0; i < arrlen(report->opponents); i++) {
        const PracticeResult *result = &report->opponents[i];
        table_add(table, "%s", result->name);
        table_add(table, "%d", (int)result->record.wins);
        table_add(table, "%d", (int)result->record.draws);
        table_add(table, "%d", (int)result->record.losses);
        table_add(table, "%+.1f", result->record.hp_margin);
    }
    Collector text;
    FILE *out = collector_open(&text);
    feedback_headline(out, report);
    table_render(table, out, terminal_wants_colour());
    feedback_damage(out, report, false);
    feedback_reasons(out, report, "\nWhy:\n", "  ");
    return collector_close(&text);
}

json_t *practice_matches_json(const PracticePlan *practice, const Scorecard *card) {
    json_t *rows = json_array();
    for (int index = 0; index < card->count; index++) {
        MatchPlan plan = practice_match(practice, index);
        const Result *result = &card->results[index];
        int side = index % SIDES;
        items_add(rows, "{so sI ss ss ss si so so}", "opponent",
                  text_json(plan.bots[1 - side]->name), "seed", (json_int_t)plan.seed, "side",
                  side ? "b" : "a", "winner", WINNER_NAMES[result->winner], "reason",
                  REASON_NAMES[result->reason], "ticks", result->ticks, "hp",
                  number_json(result->hp[side]), "opponent_hp", number_json(result->hp[1 - side]));
    }
    return rows;
}

static json_t *gain_json(const Gain *gain) {
    return json_pack("{sf sf sf}", "difference", gain->difference, "low", gain->low, "high",
                     gain->high);
}

json_t *comparison_json(const Comparison *comparison) {
    return json_pack("{ss ss ss so? so so so so so}", "verdict", VERDICT_NAMES[comparison->verdict],
                     "decided_by", comparison->is_direct ? "head_to_head" : "opponents", "rules",
                     comparison->new->rules, "more_games",
                     comparison->more_matches ? json_integer(comparison->more_matches) : NULL,
                     "score", gain_json(&comparison->score), "hp_margin",
                     gain_json(&comparison->hp_margin), "old", practice_json(comparison->old),
                     "new", practice_json(comparison->new), "head_to_head",
                     practice_json(comparison->head_to_head));
}

static void add_record(Table *table, const Record *record) {
    table_add(table, "%d-%d-%d", (int)record->wins, (int)record->draws, (int)record->losses);
    table_add(table, "%+.1f", record->hp_margin);
}

void print_comparison(const Comparison *comparison) {
    g_autoptr(Table) table =
        table_new("won-drawn-lost against\t>OLD\t>HP margin\t>NEW\t>HP margin");
    for (int i = 0; i < arrlen(comparison->old->opponents); i++) {
        table_add(table, "%s", comparison->old->opponents[i].name);
        add_record(table, &comparison->old->opponents[i].record);
        add_record(table, &comparison->new->opponents[i].record);
    }
    table_print(table);
    const Gain *score = &comparison->score, *margin = &comparison->hp_margin;
    bool unclear = comparison->verdict == VERDICT_UNCLEAR;
    printf("\n%s%s: %+.1f%% of the points (95%% interval %+.1f to %+.1f), and %+.1f HP a match "
           "(%+.1f to %+.1f).\n",
           unclear ? "" : "NEW is ",
           unclear ? "There is no clear difference" : VERDICT_NAMES[comparison->verdict],
           100 * score->difference, 100 * score->low, 100 * score->high, margin->difference,
           margin->low, margin->high);
    if (comparison->more_matches)
        printf("If that gap is real, about %d more matches for each bot would show it: give "
               "--seeds %d.\n",
               comparison->more_matches, comparison->seeds_to_decide);
    else if (unclear)
        puts("Any gap is too small to show in this many matches. More --seeds find smaller gaps.");
    const Record *direct = &comparison->head_to_head->total.record;
    printf("%s, under %s rules. Against OLD itself, NEW won %d, drew %d and lost %d.\n",
           comparison->is_direct ? "Both bots beat these opponents, so the difference above is how "
                                   "far NEW's share of the points against OLD is from 50%"
                                 : "The difference above is measured against these opponents",
           comparison->new->rules, (int)direct->wins, (int)direct->draws, (int)direct->losses);
}

json_t *starter_json(const StarterFiles *files) {
    return json_pack("{so so}", "created", texts_json(files->created), "kept",
                     texts_json(files->kept));
}

static void print_names(const char *heading, const GPtrArray *names) {
    for (guint i = 0; i < names->len; i++)
        printf("%s%s%s", i == 0 ? heading : ", ", (char *)names->pdata[i],
               i + 1 == names->len ? ".\n" : "");
}

void print_starter(const StarterFiles *files) {
    print_names("Created ", files->created);
    print_names("Left as they were: ", files->kept);
}
