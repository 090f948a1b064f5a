#include "studies.h"

#include "authoring/study.h"
#include "engine/start.h"
#include "support/text.h"

typedef struct {
    char *folder;
    Training training;
} Study;

static void clear_study(void *study) {
    g_free(((Study *)study)->folder);
}

/* Returns an array with a Study for each roster entry that is a folder next to a .study.json. */
static GArray *studies_of(const Roster *roster) {
    GArray *studies = g_array_new(FALSE, FALSE, sizeof(Study));
    g_array_set_clear_func(studies, clear_study);
    for (int i = 0; i < (int)roster->entries->len; i++) {
        const char *place = entry_at(roster->entries, i)->url;
        if (!place || !g_file_test(place, G_FILE_TEST_IS_DIR))
            continue;
        g_autofree char *absolute = g_canonicalize_filename(place, NULL);
        Study study = {.folder = g_path_get_dirname(absolute)};
        if (study_training(study.folder, &study.training))
            g_array_append_val(studies, study);
        else
            g_free(study.folder);
    }
    return studies;
}

static const Study *trained_on_its_seeds(const GArray *studies, const Event *event) {
    for (guint i = 0; i < studies->len; i++) {
        const Study *study = &g_array_index(studies, Study, i);
        if (event->first_seed < study->training.first_seed + study->training.seeds &&
            study->training.first_seed < event->first_seed + event->seeds)
            return study;
    }
    return NULL;
}

static bool hold_to_rules(Event *event, const GArray *studies, bool chosen, GPtrArray *notices,
                          GError **error) {
    const Study *first = &g_array_index(studies, Study, 0);
    if (!chosen && !rules_equal(&event->rules, &first->training.rules)) {
        event->rules = first->training.rules;
        texts_add(notices, "the rules are those that the samples in %s were made for",
                  first->folder);
    }
    for (guint i = 0; i < studies->len; i++) {
        const Study *study = &g_array_index(studies, Study, i);
        if (!rules_equal(&event->rules, &study->training.rules))
            return fail(error, FAILURE_USAGE,
                        "the samples in %s were made for other rules than this event's: see that "
                        "folder's .study.json. To play them all the same, give --force",
                        study->folder);
    }
    return true;
}

static bool hold_to_fresh_seeds(Event *event, const GArray *studies, bool chosen,
                                GPtrArray *notices, GError **error) {
    gint64 usual = event->first_seed;
    for (const Study *study; (study = trained_on_its_seeds(studies, event));) {
        gint64 next = study->training.first_seed + study->training.seeds;
        if (chosen || next + event->seeds - 1 > SEED_MAX)
            return fail(error, FAILURE_USAGE,
                        "the samples in %s were selected on seeds %" G_GINT64_FORMAT
                        " to %" G_GINT64_FORMAT
                        ", so those seeds are not a fair test of the samples: give another --seed, "
                        "or --force",
                        study->folder, study->training.first_seed, next - 1);
        event->first_seed = next;
    }
    if (event->first_seed != usual)
        texts_add(notices,
                  "the seeds start at %" G_GINT64_FORMAT
                  ", after those that the samples were selected on",
                  event->first_seed);
    return true;
}

bool hold_to_studies(Event *event, const Roster *roster, const Invocation *invocation,
                     GPtrArray *notices, GError **error) {
    g_autoptr(GArray) studies = studies_of(roster);
    GError *problem = NULL;
    bool forced = option_given(invocation, OPTION_FORCE);
    if (studies->len == 0 ||
        (hold_to_rules(event, studies, option_given(invocation, OPTION_RULES), notices, &problem) &&
         hold_to_fresh_seeds(event, studies, option_given(invocation, OPTION_SEED), notices,
                             &problem)))
        return true;
    g_propagate_error(forced ? NULL : error, problem);
    return forced;
}
