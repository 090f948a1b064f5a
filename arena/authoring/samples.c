#include "authoring/samples.h"

#include "authoring/study.h"
#include "forge_files.h"
#include "support/files.h"
#include "support/stop.h"

#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* The subfolder for unfinished samples. A shell's * skips it, so an unfinished sample is never
 * entered in an event by mistake. */
#define UNFINISHED ".unfinished"

static void clear_sample(void *sample) {
    g_free(((Sample *)sample)->folder);
    g_ptr_array_unref(((Sample *)sample)->rounds);
}

GArray *samples_new(void) {
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_array_set_clear_func(samples, clear_sample);
    return samples;
}

/* Runs forge until every round has an answer. A round whose command failed is not counted, because
 * the failure says nothing about the model. */
static bool get_all_answers(ForgePlan own, GError **error) {
    int rounds = own.rounds;
    while ((own.rounds = rounds - forge_count_answers(own.folder)) > 0) {
        g_autoptr(ForgeReport) report = forge_run(&own, error);
        if (!report)
            return false;
        if (stop_requested())
            return fail(error, FAILURE_HOST, "it was interrupted: run the same command to go on");
        if (!forge_had_an_answer(report))
            return fail(error, FAILURE_HOST,
                        "the --llm command failed, or gave no answer. Once it works, run the same "
                        "command to go on");
    }
    return true;
}

static char *sample_folder(const char *study, const char *within, int number) {
    g_autofree char *absolute = g_canonicalize_filename(study, NULL);
    g_autofree char *base = g_path_get_basename(absolute);
    g_autofree char *name = g_strdup_printf("%s-%02d", base, number);
    return g_build_filename(study, within, name, NULL);
}

static bool make_sample(const ForgePlan *plan, int number, const char *folder, GError **error) {
    g_autofree char *staged = sample_folder(plan->folder, UNFINISHED, number);
    g_autofree char *unfinished = g_path_get_dirname(staged);
    ForgePlan own = *plan;
    own.folder = staged;
    own.sample = number;
    own.destination = folder;
    if (!get_all_answers(own, error))
        return false;
    if (rename(staged, folder) != 0)
        return fail_errno(error, FAILURE_HOST, "cannot move %s to %s", staged, folder);
    rmdir(unfinished);
    return true;
}

bool samples_have_begun(const char *folder) {
    g_autofree char *first = sample_folder(folder, "", 1);
    g_autofree char *staged = sample_folder(folder, UNFINISHED, 1);
    return g_file_test(first, G_FILE_TEST_EXISTS) || forge_count_answers(staged) > 0;
}

/* Checks the plan against any existing samples, and records its conditions. Samples that have no
 * .study.json can be checked only for the idea and the model in their bot.yaml. */
static bool settle_conditions(const ForgePlan *plan, GError **error) {
    g_autofree char *first = sample_folder(plan->folder, "", 1);
    g_autofree char *staged = sample_folder(plan->folder, UNFINISHED, 1);
    return (!samples_have_begun(plan->folder) || study_check(plan, error)) &&
           forge_check_made_by(first, plan->idea, plan->model, error) &&
           forge_check_made_by(staged, plan->idea, plan->model, error) && study_record(plan, error);
}

bool samples_forge(const ForgePlan *plan, int count, void (*began)(const char *folder),
                   GArray *samples, GError **error) {
    if (!folder_make(plan->folder, error))
        return false;
    g_auto(Descriptor) lock = folder_lock(plan->folder, LOCK_EX | LOCK_NB);
    if (lock < 0)
        return fail(error, FAILURE_HOST, "another forge is making samples in %s", plan->folder);
    if (!settle_conditions(plan, error))
        return false;
    for (int number = 1; number <= count; number++) {
        g_autofree char *folder = sample_folder(plan->folder, "", number);
        g_autofree char *code = g_build_filename(folder, "bot.py", NULL);
        bool kept = g_file_test(folder, G_FILE_TEST_EXISTS);
        if (!kept)
            began(folder);
        if (!kept && !make_sample(plan, number, folder, error))
            return false;
        Sample sample = {.folder = g_strdup(folder),
                         .kept = kept,
                         .has_bot = g_file_test(code, G_FILE_TEST_EXISTS),
                         .rounds = forge_read_rounds(folder)};
        g_array_append_val(samples, sample);
    }
    return true;
}
