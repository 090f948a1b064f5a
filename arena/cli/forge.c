/* Implements `forge`. */
#include "run.h"

#include "authoring/answered_bot.h"
#include "authoring/samples.h"
#include "engine/start.h"
#include "model_flags.h"
#include "present/study.h"

enum { USUAL_ROUNDS = 3, USUAL_PARALLEL_REQUESTS = 4 };

static bool forge_one(Invocation *invocation, const ForgePlan *plan, GError **error) {
    g_autoptr(ForgeReport) report = forge_run(plan, error);
    if (!report)
        return false;
    int best = report->best ? report->best->number : 0;
    if (!print_json(invocation, forge_json(report)) && best)
        print_safely(stdout,
                     "%s/bot.py is the bot of attempt %d. Every attempt is in %s/forge, in the "
                     "round-NN folder with its number.\n",
                     plan->folder, best, plan->folder);
    if (report->stopped)
        return fail(error, FAILURE_HOST, "%s", report->stopped);
    return best ||
           fail(error, FAILURE_INPUT,
                "no round gave a bot that plays: see %s/forge, or try more --rounds", plan->folder);
}

/* Returns the default first practice seed for a study. Samples that exist without a .study.json
 * were made by an older release, whose practice seeds began at 0. */
static gint64 usual_first_seed(const char *folder) {
    Training training;
    if (!samples_have_begun(folder))
        return STUDY_FIRST_SEED;
    if (study_training(folder, &training))
        return training.first_seed;
    notice("the samples in %s have no record of their conditions, so the conditions of this "
           "command are assumed",
           folder);
    return 0;
}

static bool read_price(const Invocation *invocation, Price *price, GError **error) {
    const char *text = option_text(invocation, OPTION_PRICE, NULL);
    if (!text)
        return true;
    if (!text_matches("^\\d{0,9}\\.?\\d{1,9}, ?\\d{0,9}\\.?\\d{1,9}\\z", text))
        return fail(error, FAILURE_USAGE,
                    "--price takes two numbers, for a million tokens in and out, as in 0.15,0.6");
    *price = (Price){.is_known = true,
                     .input = g_ascii_strtod(text, NULL),
                     .output = g_ascii_strtod(strchr(text, ',') + 1, NULL)};
    return true;
}

static bool report_study(Invocation *invocation, const StudyPlan *plan, GError **error) {
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    bool whole = samples_forge(plan, samples, error);
    if (samples->len == 0 || print_json(invocation, samples_json(plan, samples)) || !whole)
        return whole;
    Summary summary = summary_of(samples);
    if (option_given(invocation, OPTION_CSV))
        print_samples_csv(samples);
    else
        print_summary(&summary,
                      plan->forge.model.name ? plan->forge.model.name : plan->forge.folder);
    return true;
}

static bool forge_several(Invocation *invocation, const ForgePlan *forge, const ScaleFolder *scale,
                          GError **error) {
    StudyPlan plan = {.forge = *forge,
                      .rating = {.scale = scale,
                                 .seeds = RATE_SEEDS,
                                 .budget_seconds = RATE_SEEDS * RATE_SECONDS_A_SEED},
                      .samples = (int)option_number(invocation, OPTION_SAMPLES, 1),
                      .parallel =
                          (int)option_number(invocation, OPTION_PARALLEL,
                                             forge->model.url ? USUAL_PARALLEL_REQUESTS : 1),
                      .sample_ended = print_sample_ended};
    PracticePlan *practice = &plan.forge.practice;
    practice->first_seed = option_number(invocation, OPTION_SEED, usual_first_seed(forge->folder));
    /* If the practice seeds overlap the rating's seeds, rate on the seeds after them. The practice
     * seeds selected the bot, so they would flatter it. */
    if (practice->first_seed < RATE_SEEDS)
        plan.rating.first_seed = practice->first_seed + practice->seeds;
    return read_price(invocation, &plan.price, error) && report_study(invocation, &plan, error);
}

static bool check_flags(const Invocation *invocation, GError **error) {
    static const OptionId for_studies[] = {OPTION_PARALLEL, OPTION_PRICE, OPTION_CSV};
    for (size_t i = 0; i < G_N_ELEMENTS(for_studies); i++)
        if (option_given(invocation, for_studies[i]) && !option_given(invocation, OPTION_SAMPLES))
            return fail(error, FAILURE_USAGE, "--%s is for a study: give --samples N",
                        OPTIONS[for_studies[i]].name);
    return text_matches("^(best|last)\\z", option_text(invocation, OPTION_KEEP, "best")) ||
           fail(error, FAILURE_USAGE, "--keep takes best or last");
}

/* Chooses the rules and the scale. With --scale, the rules come from that scale. Otherwise the
 * scale is the built-in one for the rules, or NULL for custom rules. */
static bool choose_rules(const Invocation *invocation, Rules *rules, ScaleFolder **scale,
                         GError **error) {
    if (!option_given(invocation, OPTION_SCALE)) {
        bool chosen = invocation_rules(invocation, rules, error);
        *scale = chosen ? scale_for_rules(rules, NULL) : NULL;
        return chosen;
    }
    if ((*scale = invocation_scale(invocation, error)))
        *rules = (*scale)->rules;
    return *scale != NULL;
}

static bool forge_in_sandbox(Invocation *invocation, ForgePlan plan, const ScaleFolder *scale,
                             GError **error) {
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    plan.lanes = lanes;
    g_autoptr(Sandbox) sandbox = plan.sandbox = sandbox_open(invocation_sandbox(invocation), error);
    /* Make sure that the sandbox works before asking the model, because an answer costs money. */
    if (!sandbox || !sandbox_wait_ready(sandbox, error))
        return false;
    bool made = option_given(invocation, OPTION_SAMPLES)
                    ? forge_several(invocation, &plan, scale, error)
                    : forge_one(invocation, &plan, error);
    if (made && !plan.model.name)
        notice("no --model was given, so check that `llm` in bot.yaml names the right model");
    return made;
}

bool run_forge(Invocation *invocation, GError **error) {
    Rules rules;
    g_autoptr(ScaleFolder) scale = NULL;
    g_auto(ModelFlags) flags = {0};
    const char *context_path = option_text(invocation, OPTION_CONTEXT, NULL);
    g_autofree char *context = context_path ? text_file_read(context_path, error) : NULL;
    if ((context_path && !context) || !check_flags(invocation, error) ||
        !model_flags_read(invocation, &flags, error) ||
        !choose_rules(invocation, &rules, &scale, error))
        return false;
    ForgePlan plan = {.folder = invocation->arguments[0],
                      .idea = option_text(invocation, OPTION_IDEA, NEUTRAL_IDEA),
                      .context = context,
                      .model = flags.model,
                      .rounds = (int)option_number(invocation, OPTION_ROUNDS, USUAL_ROUNDS),
                      .keeps_last = g_str_equal(option_text(invocation, OPTION_KEEP, ""), "last"),
                      .workshop = &(Workshop){.halted = false},
                      .round_ended = print_round};
    g_autoptr(GPtrArray) opponents =
        invocation_practice(invocation, FORGE_SEEDS, &rules, &plan.practice, error);
    return opponents && forge_in_sandbox(invocation, plan, scale, error);
}
