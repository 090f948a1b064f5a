#include "coach/samples.h"

#include "forge_files.h"
#include "support/files.h"
#include "support/stop.h"

#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* A shell's * passes over it, so half a sample never enters an event. */
#define UNFINISHED ".unfinished"

static void clear_sample(void *sample) {
    g_free(((Sample *)sample)->folder);
}

GArray *samples_new(void) {
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_array_set_clear_func(samples, clear_sample);
    return samples;
}

/* A command that fails has given no answer, and says nothing of the model. */
static bool get_all_answers(const ForgePlan *plan, const char *folder, GError **error) {
    ForgePlan own = *plan;
    own.folder = folder;
    while ((own.rounds = plan->rounds - forge_count_answers(folder)) > 0) {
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

static bool make_sample(const ForgePlan *plan, const char *name, const char *folder,
                        GError **error) {
    g_autofree char *unfinished = g_build_filename(plan->folder, UNFINISHED, NULL);
    g_autofree char *staged = g_build_filename(unfinished, name, NULL);
    if (!forge_check_made_by(staged, plan->idea, plan->model, error) ||
        !get_all_answers(plan, staged, error))
        return false;
    if (rename(staged, folder) != 0)
        return fail_errno(error, FAILURE_HOST, "cannot move %s to %s", staged, folder);
    rmdir(unfinished);
    return true;
}

bool samples_forge(const ForgePlan *plan, int count, void (*began)(const char *folder),
                   GArray *samples, GError **error) {
    if (!folder_make(plan->folder, error))
        return false;
    g_auto(Descriptor) lock = folder_lock(plan->folder, LOCK_EX | LOCK_NB);
    if (lock < 0)
        return fail(error, FAILURE_HOST, "another forge is making samples in %s", plan->folder);
    g_autofree char *absolute = g_canonicalize_filename(plan->folder, NULL);
    g_autofree char *base = g_path_get_basename(absolute);
    for (int number = 1; number <= count; number++) {
        g_autofree char *name = g_strdup_printf("%s-%02d", base, number);
        g_autofree char *folder = g_build_filename(plan->folder, name, NULL);
        g_autofree char *code = g_build_filename(folder, "bot.py", NULL);
        bool kept = g_file_test(folder, G_FILE_TEST_EXISTS);
        if (!kept)
            began(folder);
        if (!(kept ? forge_check_made_by(folder, plan->idea, plan->model, error)
                   : make_sample(plan, name, folder, error)))
            return false;
        Sample sample = {g_steal_pointer(&folder), kept, g_file_test(code, G_FILE_TEST_EXISTS)};
        g_array_append_val(samples, sample);
    }
    return true;
}
