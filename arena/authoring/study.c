#include "authoring/study.h"

#include "engine/start.h"
#include "forge_files.h"
#include "replay/rules_json.h"

/* The file is hidden, so that a shell's * matches only the samples. */
#define STUDY_FILE ".study.json"

json_t *study_json(const ForgePlan *plan) {
    const PracticePlan *practice = &plan->practice;
    json_t *against = json_array();
    for (guint i = 0; i < practice->opponents->len; i++) {
        const Bot *rival = practice->opponents->pdata[i];
        items_add(against, "{so ss}", "name", text_json(rival->name), "source_hash",
                  rival->source_hash);
    }
    /* Only the command's hash is stored: the command may contain an API key, and a study's folder
     * gets published. */
    g_autofree char *command = g_compute_checksum_for_string(G_CHECKSUM_SHA256, plan->command, -1);
    return json_pack("{so so ss si so so sI si}", "idea", text_json(plan->idea), "model",
                     text_json(plan->model), "llm_sha256", command, "rounds", plan->rounds, "rules",
                     rules_to_json(practice->rules), "against", against, "first_seed",
                     (json_int_t)practice->first_seed, "seeds", practice->seeds);
}

static json_t *load(const char *folder, json_error_t *problem) {
    g_autofree char *path = g_build_filename(folder, STUDY_FILE, NULL);
    return json_load_file(path, 0, problem);
}

bool study_training(const char *folder, Training *training) {
    g_autoptr(json_t) study = load(folder, NULL);
    training->first_seed = CLAMP(member_integer(study, "first_seed"), 0, SEED_MAX);
    training->seeds = (int)CLAMP(member_integer(study, "seeds"), 0, G_MAXINT);
    return study && rules_from_json(json_object_get(study, "rules"), &training->rules, NULL);
}

/* Rules are parsed before they are compared, because a later release may write more keys for the
 * same rules. */
static bool is_alike(const char *key, const json_t *recorded, const json_t *wanted) {
    Rules a, b;
    json_t *old = json_object_get(recorded, key), *new = json_object_get(wanted, key);
    return g_str_equal(key, "rules") ? rules_from_json(old, &a, NULL) &&
                                           rules_from_json(new, &b, NULL) && rules_equal(&a, &b)
                                     : json_equal(old, new);
}

bool study_check(const ForgePlan *plan, GError **error) {
    static const struct {
        const char *key, *flag;
    } terms[] = {{"idea", "idea"},       {"model", "model"}, {"llm_sha256", "llm"},
                 {"rounds", "rounds"},   {"rules", "rules"}, {"against", "against"},
                 {"first_seed", "seed"}, {"seeds", "seeds"}};
    json_error_t problem;
    g_autoptr(json_t) recorded = load(plan->folder, &problem);
    if (!recorded)
        return json_error_code(&problem) == json_error_cannot_open_file ||
               fail(error, FAILURE_INPUT, "%s/" STUDY_FILE ", line %d: %s", plan->folder,
                    problem.line, problem.text);
    g_autoptr(json_t) wanted = study_json(plan);
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        if (!is_alike(terms[i].key, recorded, wanted))
            return fail(error, FAILURE_USAGE,
                        "the samples in %s were made with another --%s, and must be alike: give "
                        "the same, or another folder. Their conditions are in " STUDY_FILE,
                        plan->folder, terms[i].flag);
    return true;
}

bool study_record(const ForgePlan *plan, GError **error) {
    g_autoptr(json_t) study = study_json(plan);
    g_autofree char *text = json_dumps(study, JSON_INDENT(2));
    return forge_save(plan->folder, STUDY_FILE, text, error);
}
