#include "coach/forge.h"

#include "bots/draft.h"
#include "coach/answer.h"
#include "coach/check.h"
#include "coach/workshop.h"
#include "support/helper.h"
#include "support/stop.h"
#include "support/template.h"

#include <string.h>
#include <sys/wait.h>

enum { ANSWER_MOST_BYTES = 4 << 20, FORGE_SEEDS = 5, MOST_FAILURES_IN_A_ROW = 2 };

typedef struct {
    const ForgePlan *plan;
    GPtrArray *partners;
    json_t *values; /* of the next prompt */
    json_t *best;   /* the best round so far, or NULL */
    json_t *round;  /* the one in hand */
    char *round_folder;
} Forge;

static void conclude(Forge *forge, const char *outcome, const char *detail, const char *setback) {
    json_object_set_new(forge->round, "outcome", json_string(outcome));
    json_object_set_new(forge->round, "detail", text_json(detail));
    json_object_set_new(forge->values, "setback", text_json(setback));
}

static bool is_better(const json_t *round, const json_t *best) {
    double ahead = row_number(round, "score") - row_number(best, "score");
    return !best || ahead > 0 ||
           (ahead == 0 && row_number(round, "hp_margin") > row_number(best, "hp_margin"));
}

static bool practise(Forge *forge, const Bot *bot, const char *code, GError **error) {
    const ForgePlan *plan = forge->plan;
    g_autoptr(GError) problem = NULL;
    g_autoptr(Practice) practice = practice_play(
        plan->lanes, &(PracticePlan){bot, forge->partners, plan->rules, 0, FORGE_SEEDS}, &problem);
    if (!practice && failure_of(problem) == FAILURE_HOST)
        return fail(error, FAILURE_HOST, "%s", problem->message);
    if (!practice) {
        conclude(forge, "errors", "it does not always load", problem->message);
        return true;
    }
    g_autoptr(json_t) report = practice_report(practice);
    g_autoptr(GString) markdown = g_string_new(NULL);
    practice_markdown(markdown, report, practice);
    json_object_update_new(forge->round, row_pick(report, "score hp_margin wins draws losses"));
    if (!workshop_save(forge->round_folder, "report.md", markdown->str, error))
        return false;
    if (!is_better(forge->round, forge->best)) {
        conclude(forge, "no_better", "no better than the best",
                 g_string_prepend(markdown, "It played no better. Try something else.\n\n")->str);
        return true;
    }
    forge->best = forge->round;
    conclude(forge, "best", "the best so far", NULL);
    json_object_set_new(forge->values, "best",
                        json_pack("{so ss}", "code", text_json(code), "report", markdown->str));
    return true;
}

/* `failure` is set, to what the model should hear, if the check finds errors. */
static bool check_code(const Forge *forge, const Bot *bot, const char *code, char **failure,
                       GError **error) {
    g_autoptr(json_t) report =
        check_bot(forge->plan->sandbox, bot, forge->plan->rules, false, error);
    if (report && !json_is_true(json_object_get(report, "ok"))) {
        GString *text = g_string_new(NULL);
        g_string_printf(text, "````python\n%s\n````\n\nIt has these errors. Mend them.\n\n", code);
        check_describe(text, report);
        *failure = g_string_free(text, FALSE);
    }
    return report != NULL;
}

static Bot *bot_of(const char *code) {
    g_auto(Draft) draft = draft_begin("");
    g_autoptr(GBytes) source = g_bytes_new(code, strlen(code));
    return draft_add(&draft, "bot.py", source, NULL) ? draft_finish(&draft, "your bot", NULL)
                                                     : NULL;
}

static bool install(const Forge *forge, const char *code, GError **error) {
    const ForgePlan *plan = forge->plan;
    return workshop_save(plan->folder, "bot.py", code, error) &&
           workshop_describe(plan->folder, plan->idea, plan->model, forge->round_folder, error);
}

static bool judge_answer(Forge *forge, const char *answer, GError **error) {
    g_autoptr(GPtrArray) candidates = answer_candidates(answer);
    conclude(forge, "no_code", "the answer holds no bot",
             "It had no code block with `def decide(state, memory)`, or one of over 1 MiB.");
    for (guint i = 0; i < candidates->len; i++) {
        const char *code = candidates->pdata[i];
        g_autoptr(Bot) bot = bot_of(code);
        g_autofree char *failure = NULL;
        if (!bot)
            continue;
        if (!check_code(forge, bot, code, &failure, error) ||
            ((i == 0 || !failure) && !workshop_save(forge->round_folder, "bot.py", code, error)))
            return false;
        if (!failure)
            return practise(forge, bot, code, error) &&
                   (forge->best != forge->round || install(forge, code, error));
        if (i == 0) {
            conclude(forge, "errors", "check found errors", failure);
            if (!workshop_save(forge->round_folder, "report.md", failure, error))
                return false;
        }
    }
    return true;
}

/* The command is the user's own. The prompt, with the idea in it, reaches it only on stdin. */
static bool ask_model(Forge *forge, GError **error) {
    g_autoptr(GString) prompt = g_string_new(NULL);
    template_render(prompt, ARENA_FILES, "coach/texts/forge.md", forge->values);
    if (!workshop_save(forge->round_folder, "prompt.md", prompt->str, error))
        return false;
    g_auto(GStrv) environment = g_get_environ();
    g_autoptr(GError) problem = NULL;
    Filter filter = {(const char *[]){"/bin/sh", "-c", forge->plan->command, NULL},
                     (const char *const *)environment,
                     prompt->str,
                     prompt->len,
                     true,
                     forge->plan->seconds,
                     ANSWER_MOST_BYTES};
    g_autoptr(GBytes) output = helper_filter(&filter, &problem);
    g_autofree char *answer = g_utf8_make_valid(output ? g_bytes_get_data(output, NULL) : "",
                                                output ? (gssize)g_bytes_get_size(output) : 0);
    if (!workshop_save(forge->round_folder, "answer.md", answer, error))
        return false;
    if (output && g_spawn_check_wait_status(filter.status, &problem))
        return judge_answer(forge, answer, error);
    g_autofree char *detail = g_strconcat("the command failed: ", problem->message, NULL);
    json_object_set_new(forge->round, "outcome", json_string("failed"));
    json_object_set_new(forge->round, "detail", text_json(detail));
    return true;
}

/* A bot that is already in the folder is the one to beat, and is saved before anything replaces it.
 */
static bool judge_existing(Forge *forge, GError **error) {
    g_autofree char *path = g_build_filename(forge->plan->folder, "bot.py", NULL);
    g_autoptr(Bot) bot = bot_from_path(forge->plan->folder, error);
    g_autoptr(GBytes) source = bot ? workshop_copy(path, forge->round_folder, error) : NULL;
    g_autofree char *failure = NULL;
    if (!source || !check_code(forge, bot, g_bytes_get_data(source, NULL), &failure, error))
        return false;
    json_object_set_new(forge->round, "existing", json_true());
    conclude(forge, "errors", "check found errors", failure);
    return failure || practise(forge, bot, g_bytes_get_data(source, NULL), error);
}

static bool play_round(Forge *forge, json_t *rounds, bool (*play)(Forge *, GError **),
                       GError **error) {
    int number;
    g_autofree char *folder = forge->round_folder =
        workshop_next_round(forge->plan->folder, &number, error);
    forge->round = json_pack("{si so}", "round", number, "folder", text_json(folder));
    json_array_append_new(rounds, forge->round);
    if (!folder || !play(forge, error))
        return false;
    g_autofree char *score = json_dumps(forge->round, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    forge->plan->tell(forge->round);
    return workshop_save(folder, "score.json", score, error);
}

json_t *forge_run(const ForgePlan *plan, GError **error) {
    g_autoptr(GPtrArray) partners = practice_partners();
    g_autoptr(json_t) values = prompt_values(plan->rules);
    g_autoptr(json_t) rounds = json_array();
    g_autofree char *existing = g_build_filename(plan->folder, "bot.py", NULL);
    Forge forge = {plan, partners, values};
    json_object_set_new(values, "idea", text_json(plan->idea));
    /* The sandbox first: an answer costs money. */
    if (!sandbox_wait_ready(plan->sandbox, error) ||
        !workshop_describe(plan->folder, plan->idea, plan->model, NULL, error) ||
        (g_file_test(existing, G_FILE_TEST_EXISTS) &&
         !play_round(&forge, rounds, judge_existing, error)))
        return NULL;
    for (int round = 0, failures = 0;
         round < plan->rounds && failures < MOST_FAILURES_IN_A_ROW && !stop_requested(); round++) {
        if (!play_round(&forge, rounds, ask_model, error))
            return NULL;
        failures = g_str_equal(row_text(forge.round, "outcome"), "failed") ? failures + 1 : 0;
    }
    return json_pack("{sO sO?}", "rounds", rounds, "best", json_object_get(forge.best, "round"));
}
