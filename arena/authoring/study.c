#include "authoring/study.h"

#include "engine/start.h"
#include "forge_files.h"
#include "replay/rules_json.h"

/* The file is hidden, so that a shell's * matches only the samples. */
#define STUDY_FILE ".study.json"

static json_t *load(const char *folder, json_error_t *problem) {
    g_autofree char *path = g_build_filename(folder, STUDY_FILE, NULL);
    return json_load_file(path, 0, problem);
}

static Price recorded_price(const char *folder) {
    g_autoptr(json_t) study = load(folder, NULL);
    Price price = {0};
    price.is_known = json_unpack(study, "{s[FF]}", "price", &price.input, &price.output) == 0;
    return price;
}

Price study_price_of(const char *sample) {
    g_autofree char *absolute = g_canonicalize_filename(sample, NULL),
                    *study = g_path_get_dirname(absolute);
    return recorded_price(study);
}

/* Adds the settings for asking the model. The URL is left out and the command is stored only as a
 * hash, because either may contain an API key, and studies get published. */
static void add_asking(json_t *object, const StudyPlan *plan) {
    const Model *model = &plan->forge.model;
    g_autofree char *command =
        model->command ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, model->command, -1)
                       : NULL;
    g_autofree char *prompt = forge_first_prompt(&plan->forge);
    Price price = plan->price.is_known ? plan->price : recorded_price(plan->forge.folder);
    members_add(object, "{ss? sO ss so? so so}", "llm_sha256", command, "params", model->params,
                "keep", plan->forge.keeps_last ? "last" : "best", "price",
                price.is_known ? json_pack("[ff]", price.input, price.output) : NULL, "context",
                text_json(plan->forge.context), "prompt", text_json(prompt));
}

json_t *study_json(const StudyPlan *plan) {
    const PracticePlan *practice = &plan->forge.practice;
    json_t *against = json_array();
    for (guint i = 0; i < practice->opponents->len; i++) {
        const Bot *rival = practice->opponents->pdata[i];
        items_add(against, "{so ss}", "name", text_json(rival->name), "source_hash",
                  rival->source_hash);
    }
    const ScaleFolder *scale = plan->rating.scale;
    g_autofree char *hash = scale ? scale_hash(scale) : NULL;
    json_t *object =
        json_pack("{so so si so so sI si ss? ss?}", "idea", text_json(plan->forge.idea), "model",
                  text_json(plan->forge.model.name), "rounds", plan->forge.rounds, "rules",
                  rules_to_json(practice->rules), "against", against, "first_seed",
                  (json_int_t)practice->first_seed, "seeds", practice->seeds, "scale",
                  scale ? scale->scale.name : NULL, "scale_sha256", hash);
    add_asking(object, plan);
    return object;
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
    /* Three differences are allowed. The key may be missing from a file that an older release
     * wrote. A study that had no scale may gain one. And if --model is given, the --llm command may
     * change, for example to add retries. */
    if (!old || (g_str_equal(key, "scale_sha256") && json_is_null(old)) ||
        (g_str_equal(key, "llm_sha256") && member_text(wanted, "model")))
        return true;
    return g_str_equal(key, "rules") ? rules_from_json(old, &a, NULL) &&
                                           rules_from_json(new, &b, NULL) && rules_equal(&a, &b)
                                     : json_equal(old, new);
}

bool study_check(const StudyPlan *plan, GError **error) {
    const char *folder = plan->forge.folder;
    static const struct {
        const char *key, *flag;
    } terms[] = {{"idea", "idea"},       {"model", "model"},     {"llm_sha256", "llm"},
                 {"rounds", "rounds"},   {"rules", "rules"},     {"against", "against"},
                 {"first_seed", "seed"}, {"seeds", "seeds"},     {"params", "param"},
                 {"keep", "keep"},       {"context", "context"}, {"scale_sha256", "scale"}};
    json_error_t problem;
    g_autoptr(json_t) recorded = load(folder, &problem);
    if (!recorded)
        return json_error_code(&problem) == json_error_cannot_open_file ||
               fail(error, FAILURE_INPUT, "%s/" STUDY_FILE ", line %d: %s", folder, problem.line,
                    problem.text);
    g_autoptr(json_t) wanted = study_json(plan);
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        if (!is_alike(terms[i].key, recorded, wanted))
            return fail(
                error, FAILURE_USAGE,
                "the samples in %s were made with another --%s, and must be alike: give the same "
                "value, or use another folder. Their conditions are in " STUDY_FILE,
                folder, terms[i].flag);
    return is_alike("prompt", recorded, wanted) ||
           fail(error, FAILURE_USAGE,
                "the samples in %s were made with the prompt of another release: go on with that "
                "release, or in another folder",
                folder);
}

bool study_record(const StudyPlan *plan, GError **error) {
    g_autoptr(json_t) study = study_json(plan);
    g_autofree char *text = json_dumps(study, JSON_INDENT(2));
    return forge_save(plan->forge.folder, STUDY_FILE, text, error);
}
