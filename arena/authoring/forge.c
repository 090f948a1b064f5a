#include "authoring/forge.h"

#include "authoring/answered_bot.h"
#include "authoring/check.h"
#include "authoring/prompt.h"
#include "bots/local.h"
#include "coach/answer.h"
#include "coach/feedback.h"
#include "forge_files.h"
#include "support/stop.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

/* A failed --llm command is run once more, after this pause in tenths of a second. Requests to an
 * --api service are retried by botarena-ask instead. */
enum { RETRY_PAUSE_TENTHS = 50 };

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

static bool reject(Forge *forge, const char *detail, const char *code, const char *errors,
                   GError **error) {
    g_autofree char *setback = g_strdup_printf("````python\n%s\n````\n\n%s", code, errors);
    conclude(forge, ROUND_ERRORS, detail, setback);
    return forge_save(forge->round->folder, "report.md", setback, error);
}

static bool weigh(Forge *forge, const Scorecard *card, const char *code, const char *errors,
                  GError **error) {
    g_autofree char *matches = feedback_markdown("Practice report", card);
    g_autofree char *report = g_strconcat(errors, *errors ? "\n" : "", matches, NULL);
    forge->round->record = scorecard_record(card, 0, card->count);
    forge->round->score = round(scorecard_mean(card, 0, card->count).score * 1000) / 1000;
    bool is_best = is_better(forge->round, forge->report->best);
    if (is_best || forge->plan->keeps_last) {
        forge->report->best = forge->round;
        conclude(forge, ROUND_BEST, is_best ? "the best so far" : "no better, but kept as the last",
                 NULL);
        replace_text(&forge->brief.best_code, code);
        replace_text(&forge->brief.best_report, report);
    } else {
        g_autofree char *setback =
            g_strconcat("It played no better. Try something else.\n\n", report, NULL);
        conclude(forge, ROUND_NO_BETTER, "no better than the best", setback);
    }
    return forge_save(forge->round->folder, "report.md", report, error);
}

/* Checks the bot and plays its practice matches. If the bot can play, only its results decide its
 * score. Any errors that `check` finds are just passed on to the model. */
static bool judge_bot(Forge *forge, const Bot *bot, const char *code, GError **error) {
    PracticePlan plan = forge->plan->practice;
    plan.bot = bot;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker =
        g_mutex_locker_new(&forge->plan->workshop->playing);
    g_autoptr(CheckReport) check = check_bot(forge->plan->sandbox, bot, plan.rules, false, error);
    if (!check)
        return false;
    Collector text;
    fputs(check->ok ? "" : "It has these errors. Mend them.\n\n", collector_open(&text));
    feedback_findings(text.out, check->ok ? NULL : check->findings);
    g_autofree char *errors = collector_close(&text);
    if (!check->loads)
        return reject(forge, "it does not load", code, errors, error);
    g_autoptr(GError) problem = NULL;
    g_autoptr(Scorecard) card = practice_play(forge->plan->lanes, &plan, &problem);
    if (!card && failure_of(problem) != FAILURE_INPUT)
        return fail(error, failure_of(problem), "%s", problem->message);
    if (!card)
        return reject(forge, "it does not always load", code, problem->message, error);
    return scorecard_forfeited_all(card)
               ? reject(forge, "it forfeits every match", code, errors, error)
               : weigh(forge, card, code, errors, error);
}

/* Saves the code and a bot.yaml, so that the round's folder can be played as a bot. */
static bool keep_code(const Forge *forge, const char *code, GError **error) {
    const ForgePlan *plan = forge->plan;
    return forge_save(forge->round->folder, "bot.py", code, error) &&
           forge_describe_round(forge->round->folder, plan->idea, plan->model.name, error);
}

static bool install(const Forge *forge, const char *code, GError **error) {
    const ForgePlan *plan = forge->plan;
    return forge_save(plan->folder, "bot.py", code, error) &&
           forge_describe(plan->folder, plan->idea, plan->model.name, forge->round->folder, error);
}

static bool judge_answer(Forge *forge, const char *text, GError **error) {
    g_auto(Answer) answer = answer_read(text);
    g_autoptr(Bot) bot = bot_from_answer(&answer, "your bot");
    forge->round->cut_off |=
        answer.problem == &ANSWER_CUT_OFF || answer.problem == &ANSWER_ONLY_REASONS;
    if (answer.problem == &ANSWER_CUT_OFF)
        conclude(forge, ROUND_NO_CODE, "the answer was cut off",
                 "It was cut off inside its code block, probably at a limit on length. Write a "
                 "shorter bot, and no prose.");
    else if (!bot && forge->round->cut_off)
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
    return keep_code(forge, answer.code, error) && judge_bot(forge, bot, answer.code, error) &&
           (forge->report->best != forge->round || install(forge, answer.code, error));
}

static ForgePrompt first_brief(const ForgePlan *plan) {
    return (ForgePrompt){
        .idea = plan->idea, .context = plan->context, .keeps_last = plan->keeps_last};
}

char *forge_first_prompt(const ForgePlan *plan) {
    ForgePrompt brief = first_brief(plan);
    return prompt_for_forge(plan->practice.rules, &brief);
}

/* Asks the model for this round's answer, and judges the answer. If an interrupted run already
 * saved a reply for this round, that reply and its prompt are kept, to avoid paying twice. */
static bool ask_model(Forge *forge, GError **error) {
    const ForgePlan *plan = forge->plan;
    Round *round = forge->round;
    g_autofree char *paid = forge_load(round->folder, REPLY_FILE);
    g_autofree char *prompt = prompt_for_forge(plan->practice.rules, &forge->brief);
    if (!paid && !forge_save(round->folder, "prompt.md", prompt, error))
        return false;
    /* The round's number counts only the rounds that got an answer, so that it is the same after a
     * failed request or a restart. */
    Question question = {.prompt = prompt,
                         .folder = round->folder,
                         .sample = MAX(plan->sample, 1),
                         .round = forge_count_answers(plan->folder) + 1};
    g_auto(Reply) reply = {0};
    g_autoptr(GError) problem = NULL;
    if (!model_ask(&plan->model, &question, &reply, &problem)) {
        round->outcome = ROUND_FAILED;
        round->detail = g_strdup(problem->message);
        return !stop_requested() || fail(error, FAILURE_HOST, "it was interrupted");
    }
    round->tokens = reply.tokens;
    round->finish_reason = g_strdup(reply.finish_reason);
    round->cut_off = g_strcmp0(reply.finish_reason, "length") == 0;
    return judge_answer(forge, reply.text, error);
}

/* Scores the bot that is already in the folder, which later rounds must beat. Its code is copied to
 * the round's folder before anything can replace it. */
static bool judge_existing(Forge *forge, GError **error) {
    g_autofree char *path = g_build_filename(forge->plan->folder, "bot.py", NULL);
    g_autoptr(Bot) bot = bot_from_path(forge->plan->folder, error);
    g_autoptr(GBytes) source = bot ? forge_copy(path, forge->round->folder, error) : NULL;
    forge->round->existing = true;
    return source && judge_bot(forge, bot, g_bytes_get_data(source, NULL), error);
}

static bool play_round(Forge *forge, bool (*play)(Forge *, GError **), GError **error) {
    const ForgePlan *plan = forge->plan;
    Round *round = forge->round = g_new0(Round, 1);
    g_ptr_array_add(forge->report->rounds, round);
    if (play == ask_model)
        round->folder = forge_unfinished_round(plan->folder, &round->number);
    if (!round->folder)
        round->folder = forge_next_round(plan->folder, &round->number, error);
    if (!round->folder || !play(forge, error))
        return false;
    g_autofree char *lasting = g_strconcat(plan->destination ? plan->destination : plan->folder,
                                           round->folder + strlen(plan->folder), NULL);
    Round kept = *round;
    kept.folder = lasting;
    g_autofree char *score = round_file_text(&kept);
    plan->round_ended(plan->sample, round);
    return forge_save(round->folder, "score.json", score, error);
}

/* Restores the state of an interrupted sample from its finished rounds, and returns how many
 * answers it has had. The saved scores are still valid, because a study's conditions never
 * change. */
static int recall_rounds(Forge *forge) {
    GPtrArray *rounds = forge->report->rounds;
    g_ptr_array_extend_and_steal(rounds, forge_read_rounds(forge->plan->folder));
    for (guint i = 0; i < rounds->len; i++) {
        const Round *round = rounds->pdata[i];
        g_autofree char *code = forge_load(round->folder, "bot.py"),
                        *report = forge_load(round->folder, "report.md");
        if (round->outcome == ROUND_BEST && code && report) {
            forge->report->best = round;
            replace_text(&forge->brief.best_code, code);
            replace_text(&forge->brief.best_report, report);
            replace_text(&forge->brief.setback, NULL);
        } else if (round->outcome != ROUND_FAILED) {
            replace_text(&forge->brief.setback, report ? report : round->detail);
        }
    }
    return forge_count_answers(forge->plan->folder);
}

static bool is_halted(const ForgePlan *plan) {
    return stop_requested() || plan->workshop->halted;
}

static bool ask_for_rounds(Forge *forge, int answers, GError **error) {
    const ForgePlan *plan = forge->plan;
    for (bool has_failed = false; answers < plan->rounds && !is_halted(plan);) {
        if (!play_round(forge, ask_model, error))
            return false;
        bool failed = forge->round->outcome == ROUND_FAILED;
        if (failed && (has_failed || !plan->model.command)) {
            forge->report->stopped = forge->round->detail;
            return true;
        }
        for (int tenths = 0; failed && tenths < RETRY_PAUSE_TENTHS && !is_halted(plan); tenths++)
            g_usleep(G_USEC_PER_SEC / 10);
        has_failed = failed;
        answers += !failed;
    }
    return answers >= plan->rounds || fail(error, FAILURE_HOST, "it was interrupted");
}

/* Saves non-standard rules as rules.json, unless the folder has that file already. `rate` and
 * `practice` then use the rules that the bot was made for. */
static bool note_rules(const ForgePlan *plan, GError **error) {
    Rules standard = rules_standard();
    g_autofree char *present = forge_load(plan->folder, "rules.json"),
                    *text = rules_to_text(plan->practice.rules);
    return present || rules_equal(plan->practice.rules, &standard) ||
           forge_save(plan->folder, "rules.json", text, error);
}

ForgeReport *forge_run(const ForgePlan *plan, GError **error) {
    g_autofree char *existing = g_build_filename(plan->folder, "bot.py", NULL);
    g_auto(Forge)
        forge = {.plan = plan, .brief = first_brief(plan), .report = g_new0(ForgeReport, 1)};
    forge.report->rounds = g_ptr_array_new_with_free_func((GDestroyNotify)round_free);
    if (!forge_describe(plan->folder, plan->idea, plan->model.name, NULL, error) ||
        !note_rules(plan, error) ||
        (!plan->sample && g_file_test(existing, G_FILE_TEST_EXISTS) &&
         !play_round(&forge, judge_existing, error)))
        return NULL;
    return ask_for_rounds(&forge, plan->sample ? recall_rounds(&forge) : 0, error)
               ? g_steal_pointer(&forge.report)
               : NULL;
}

void forge_report_free(ForgeReport *report) {
    g_ptr_array_unref(report->rounds);
    g_free(report);
}
