#include "authoring/forge.h"

#include "authoring/answered_bot.h"
#include "authoring/check.h"
#include "authoring/prompt.h"
#include "bots/local.h"
#include "coach/answer.h"
#include "coach/feedback.h"
#include "forge_files.h"
#include "support/helper.h"
#include "support/stop.h"
#include "support/text.h"

#include <string.h>
#include <sys/wait.h>

enum { MOST_FAILURES_IN_A_ROW = 2 };

typedef struct {
    const ForgePlan *plan;
    ForgePrompt brief; /* for the next prompt */
    ForgeReport *report;
    Round *round; /* the current round */
} Forge;

static void forge_clear(Forge *forge) {
    g_free(forge->brief.best_code);
    g_free(forge->brief.best_report);
    g_free(forge->brief.setback);
    g_clear_pointer(&forge->report, forge_report_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Forge, forge_clear)

static void replace_text(char **text, const char *with) {
    g_free(*text);
    *text = g_strdup(with);
}

static void conclude(Forge *forge, RoundOutcome outcome, const char *detail, const char *setback) {
    forge->round->outcome = outcome;
    replace_text(&forge->round->detail, detail);
    replace_text(&forge->brief.setback, setback);
}

static bool is_better(const Round *round, const Round *best) {
    return !best || round->score > best->score ||
           (round->score == best->score && round->record.hp_margin > best->record.hp_margin);
}

static bool practise(Forge *forge, const Bot *bot, const char *code, GError **error) {
    PracticePlan plan = forge->plan->practice;
    plan.bot = bot;
    g_autoptr(GError) problem = NULL;
    g_autoptr(Scorecard) card = practice_play(forge->plan->lanes, &plan, &problem);
    if (!card && failure_of(problem) == FAILURE_HOST)
        return fail(error, FAILURE_HOST, "%s", problem->message);
    if (!card) {
        conclude(forge, ROUND_ERRORS, "it does not always load", problem->message);
        return true;
    }
    g_autoptr(PracticeReport) report = practice_report(card);
    g_autofree char *markdown = feedback_markdown("Practice report", card);
    forge->round->record = report->total.record;
    forge->round->score = report->total.score;
    if (!forge_save(forge->round->folder, "report.md", markdown, error))
        return false;
    if (!is_better(forge->round, forge->report->best)) {
        g_autofree char *setback =
            g_strconcat("It played no better. Try something else.\n\n", markdown, NULL);
        conclude(forge, ROUND_NO_BETTER, "no better than the best", setback);
        return true;
    }
    forge->report->best = forge->round;
    conclude(forge, ROUND_BEST, "the best so far", NULL);
    replace_text(&forge->brief.best_code, code);
    replace_text(&forge->brief.best_report, markdown);
    return true;
}

/* If the check finds errors, sets `failure` to the text to send back to the model. */
static bool check_code(const Forge *forge, const Bot *bot, const char *code, char **failure,
                       GError **error) {
    g_autoptr(CheckReport) report =
        check_bot(forge->plan->sandbox, bot, forge->plan->practice.rules, false, error);
    if (report && !report->ok) {
        Collector text;
        fprintf(collector_open(&text),
                "````python\n%s\n````\n\nIt has these errors. Mend them.\n\n", code);
        feedback_findings(text.out, report->findings);
        *failure = collector_close(&text);
    }
    return report != NULL;
}

/* Saves the code and a bot.yaml, so that the round's folder can be played as a bot. */
static bool keep_code(const Forge *forge, const char *code, GError **error) {
    const ForgePlan *plan = forge->plan;
    return forge_save(forge->round->folder, "bot.py", code, error) &&
           forge_describe_round(forge->round->folder, plan->idea, plan->model, error);
}

static bool install(const Forge *forge, const char *code, GError **error) {
    const ForgePlan *plan = forge->plan;
    return forge_save(plan->folder, "bot.py", code, error) &&
           forge_describe(plan->folder, plan->idea, plan->model, forge->round->folder, error);
}

static bool judge_answer(Forge *forge, const char *text, GError **error) {
    g_auto(Answer) answer = answer_read(text);
    g_autoptr(Bot) bot = bot_from_answer(&answer, "your bot");
    g_autofree char *failure = NULL;
    if (answer.problem == &ANSWER_CUT_OFF)
        conclude(forge, ROUND_NO_CODE, "the answer was cut off",
                 "It was cut off inside its code block, probably at a limit on length. Write a "
                 "shorter bot, and no prose.");
    else if (answer.problem == &ANSWER_ONLY_REASONS)
        conclude(
            forge, ROUND_NO_CODE, "the answer was cut off",
            "It was cut off inside your reasoning, probably at a limit on length. Reason less.");
    else if (!bot)
        conclude(forge, ROUND_NO_CODE, "the answer holds no bot",
                 "It had no code block with `def decide(state, memory)`, or one of over 1 MiB.");
    if (!bot)
        return true;
    forge->round->assumptions = texts_new();
    for (int i = 0; i < arrlen(answer.assumptions); i++)
        texts_add(forge->round->assumptions, "%s", answer.assumptions[i]);
    if (!check_code(forge, bot, answer.code, &failure, error) ||
        !keep_code(forge, answer.code, error))
        return false;
    if (!failure)
        return practise(forge, bot, answer.code, error) &&
               (forge->report->best != forge->round || install(forge, answer.code, error));
    conclude(forge, ROUND_ERRORS, "check found errors", failure);
    return forge_save(forge->round->folder, "report.md", failure, error);
}

/* BOTARENA_ROUND counts only the rounds that got an answer, so neither a failed command nor a
 * second run of forge shifts the numbering. */
static GStrv command_environment(const ForgePlan *plan) {
    g_autofree char *sample = g_strdup_printf("%d", MAX(plan->sample, 1));
    g_autofree char *round = g_strdup_printf("%d", forge_count_answers(plan->folder) + 1);
    GStrv environment = g_environ_setenv(g_get_environ(), "BOTARENA_SAMPLE", sample, TRUE);
    return g_environ_setenv(environment, "BOTARENA_ROUND", round, TRUE);
}

/* Runs the user's own shell command. The prompt, which contains the idea, is passed only on stdin
 * and never on the command line. */
static bool ask_model(Forge *forge, GError **error) {
    g_autofree char *prompt = prompt_for_forge(forge->plan->practice.rules, &forge->brief);
    if (!forge_save(forge->round->folder, "prompt.md", prompt, error))
        return false;
    g_auto(GStrv) environment = command_environment(forge->plan);
    g_autoptr(GError) problem = NULL;
    Filter filter = {.argv = (const char *[]){"/bin/sh", "-c", forge->plan->command, NULL},
                     .environment = (const char *const *)environment,
                     .input = prompt,
                     .input_size = strlen(prompt),
                     .shows_errors = true,
                     .seconds = forge->plan->seconds,
                     .most_output = ANSWER_MOST_BYTES};
    g_autoptr(GBytes) output = helper_filter(&filter, &problem);
    g_autofree char *answer = g_utf8_make_valid(output ? g_bytes_get_data(output, NULL) : "",
                                                output ? (gssize)g_bytes_get_size(output) : 0);
    if (!forge_save(forge->round->folder, "answer.md", answer, error))
        return false;
    if (output && g_spawn_check_wait_status(filter.status, &problem))
        return judge_answer(forge, answer, error);
    forge->round->outcome = ROUND_FAILED;
    forge->round->detail = g_strconcat("the command failed: ", problem->message, NULL);
    return true;
}

/* Scores the bot that is already in the folder, which later rounds must beat. Its code is copied to
 * the round's folder before anything can replace it. */
static bool judge_existing(Forge *forge, GError **error) {
    g_autofree char *path = g_build_filename(forge->plan->folder, "bot.py", NULL);
    g_autoptr(Bot) bot = bot_from_path(forge->plan->folder, error);
    g_autoptr(GBytes) source = bot ? forge_copy(path, forge->round->folder, error) : NULL;
    g_autofree char *failure = NULL;
    if (!source || !check_code(forge, bot, g_bytes_get_data(source, NULL), &failure, error))
        return false;
    forge->round->existing = true;
    conclude(forge, ROUND_ERRORS, "check found errors", failure);
    return failure || practise(forge, bot, g_bytes_get_data(source, NULL), error);
}

static bool play_round(Forge *forge, bool (*play)(Forge *, GError **), GError **error) {
    Round *round = forge->round = g_new0(Round, 1);
    g_ptr_array_add(forge->report->rounds, round);
    round->folder = forge_next_round(forge->plan->folder, &round->number, error);
    if (!round->folder || !play(forge, error))
        return false;
    const ForgePlan *plan = forge->plan;
    g_autofree char *lasting = g_strconcat(plan->destination ? plan->destination : plan->folder,
                                           round->folder + strlen(plan->folder), NULL);
    Round kept = *round;
    kept.folder = lasting;
    g_autofree char *score = round_file_text(&kept);
    plan->round_ended(round);
    return forge_save(round->folder, "score.json", score, error);
}

ForgeReport *forge_run(const ForgePlan *plan, GError **error) {
    g_autofree char *existing = g_build_filename(plan->folder, "bot.py", NULL);
    g_auto(Forge)
        forge = {.plan = plan, .brief = {.idea = plan->idea}, .report = g_new0(ForgeReport, 1)};
    forge.report->rounds = g_ptr_array_new_with_free_func((GDestroyNotify)round_free);
    /* Make sure that the sandbox works before asking the model, because an answer costs money. */
    if (!sandbox_wait_ready(plan->sandbox, error) ||
        !forge_describe(plan->folder, plan->idea, plan->model, NULL, error) ||
        (g_file_test(existing, G_FILE_TEST_EXISTS) && !play_round(&forge, judge_existing, error)))
        return NULL;
    for (int round = 0, failures = 0;
         round < plan->rounds && failures < MOST_FAILURES_IN_A_ROW && !stop_requested(); round++) {
        if (!play_round(&forge, ask_model, error))
            return NULL;
        failures = forge.round->outcome == ROUND_FAILED ? failures + 1 : 0;
    }
    return g_steal_pointer(&forge.report);
}

void forge_report_free(ForgeReport *report) {
    g_ptr_array_unref(report->rounds);
    g_free(report);
}

bool forge_had_an_answer(const ForgeReport *report) {
    for (guint i = 0; i < report->rounds->len; i++)
        if (round_had_answer(report->rounds->pdata[i]))
            return true;
    return false;
}
