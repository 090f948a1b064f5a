#include "authoring/samples.h"

#include "forge_files.h"
#include "support/files.h"
#include "support/stop.h"

#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* The subfolder for unfinished samples. A shell's * skips it, so an unfinished sample is never
 * entered in an event by mistake. */
#define UNFINISHED ".unfinished"

typedef struct {
    const StudyPlan *plan;
    Sample **samples; /* indexed by sample number minus 1; NULL until that sample is finished */
    GMutex mutex;     /* guards the next two fields */
    int finished;
    GError *failure; /* the first failure of any sample */
} Making;

static char *sample_folder(const char *study, const char *within, int number) {
    g_autofree char *absolute = g_canonicalize_filename(study, NULL);
    g_autofree char *base = g_path_get_basename(absolute);
    g_autofree char *name = g_strdup_printf("%s-%02d", base, number);
    return g_build_filename(study, within, name, NULL);
}

static bool make_sample(const ForgePlan *plan, int number, const char *folder, GError **error) {
    g_autofree char *staged = sample_folder(plan->folder, UNFINISHED, number);
    ForgePlan own = *plan;
    own.folder = staged;
    own.sample = number;
    own.destination = folder;
    g_autoptr(ForgeReport) report = forge_run(&own, error);
    if (report && report->stopped)
        return fail(error, FAILURE_HOST,
                    "%s\nThis failure is not held against the model. Once the problem is fixed, "
                    "run the same command to go on",
                    report->stopped);
    return report && (rename(staged, folder) == 0 ||
                      fail_errno(error, FAILURE_HOST, "cannot move %s to %s", staged, folder));
}

static Sample *finish_sample(const StudyPlan *plan, int number, GError **error) {
    g_autofree char *folder = sample_folder(plan->forge.folder, "", number);
    bool kept = g_file_test(folder, G_FILE_TEST_EXISTS);
    if (!kept && (plan->forge.workshop->halted || stop_requested()))
        return fail_null(error, FAILURE_HOST, "it was interrupted");
    if (!kept && !make_sample(&plan->forge, number, folder, error))
        return NULL;
    Sample *sample = sample_read(folder, error);
    if (sample && !sample_is_rated(sample) && plan->rating.scale) {
        sample_free(sample);
        sample = sample_rate(folder, &plan->forge, &plan->rating, error)
                     ? sample_read(folder, error)
                     : NULL;
    }
    if (sample)
        sample->kept = kept;
    return sample;
}

static void work_on_sample(void *number, void *context) {
    Making *making = context;
    const StudyPlan *plan = making->plan;
    g_autoptr(GError) error = NULL;
    Sample *sample = finish_sample(plan, GPOINTER_TO_INT(number), &error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&making->mutex);
    making->samples[GPOINTER_TO_INT(number) - 1] = sample;
    making->finished += sample != NULL;
    if (sample && !sample->kept)
        plan->sample_ended(sample, making->finished, plan->samples);
    if (!sample && !making->failure)
        making->failure = g_steal_pointer(&error);
    if (!sample)
        plan->forge.workshop->halted = true;
}

static bool has_answer(const char *sample) {
    int number;
    g_autofree char *unfinished = forge_unfinished_round(sample, &number);
    g_autofree char *reply = unfinished ? forge_load(unfinished, REPLY_FILE) : NULL;
    return reply || forge_count_answers(sample) > 0;
}

bool samples_have_begun(const char *folder) {
    for (int number = 1; number <= MOST_SAMPLES; number++) {
        g_autofree char *finished = sample_folder(folder, "", number);
        g_autofree char *staged = sample_folder(folder, UNFINISHED, number);
        if (g_file_test(finished, G_FILE_TEST_EXISTS) || has_answer(staged))
            return true;
    }
    return false;
}

/* Checks that the plan matches any existing samples, and saves its conditions in .study.json. If
 * that file is missing, only the idea and the model can be checked, from a sample's bot.yaml. The
 * conditions may still change until a model has answered, so a mistyped model name can be
 * corrected. */
static bool settle_conditions(const StudyPlan *plan, GError **error) {
    const ForgePlan *forge = &plan->forge;
    g_autofree char *first = sample_folder(forge->folder, "", 1);
    g_autofree char *staged = sample_folder(forge->folder, UNFINISHED, 1);
    g_autofree char *unfinished = g_path_get_dirname(staged);
    bool has_begun = samples_have_begun(forge->folder);
    if (!has_begun && !study_check(plan, NULL))
        folder_remove(unfinished);
    return (!has_begun || (study_check(plan, error) &&
                           forge_check_made_by(first, forge->idea, forge->model.name, error) &&
                           forge_check_made_by(staged, forge->idea, forge->model.name, error))) &&
           study_record(plan, error);
}

bool samples_forge(const StudyPlan *plan, GPtrArray *samples, GError **error) {
    const char *folder = plan->forge.folder;
    if (!folder_make(folder, error))
        return false;
    g_auto(Descriptor) lock = folder_lock(folder, LOCK_EX | LOCK_NB);
    if (lock < 0)
        return fail(error, FAILURE_HOST, "another forge is making samples in %s", folder);
    if (!settle_conditions(plan, error))
        return false;
    g_autofree Sample **made = g_new0(Sample *, plan->samples);
    Making making = {.plan = plan, .samples = made};
    GThreadPool *pool = g_thread_pool_new(work_on_sample, &making, plan->parallel, TRUE, NULL);
    for (int number = 1; number <= plan->samples; number++)
        g_thread_pool_push(pool, GINT_TO_POINTER(number), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    for (int i = 0; i < plan->samples; i++)
        if (made[i])
            g_ptr_array_add(samples, made[i]);
    g_autofree char *unfinished = g_build_filename(folder, UNFINISHED, NULL);
    rmdir(unfinished);
    if (making.failure)
        g_propagate_error(error, making.failure);
    return !making.failure;
}
