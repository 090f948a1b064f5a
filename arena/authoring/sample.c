#include "authoring/sample.h"

#include "authoring/study.h"
#include "bots/local.h"
#include "forge_files.h"

#define RATING_FILE "rating.json"

const char *const SAMPLE_STATUS_NAMES[] = {
    [SAMPLE_PLAYS] = "ok", [SAMPLE_FAILED] = "failed", [SAMPLE_CUT_OFF] = "cut_off"};

static bool has_bot(const char *folder) {
    g_autofree char *code = g_build_filename(folder, "bot.py", NULL);
    return g_file_test(code, G_FILE_TEST_EXISTS);
}

static SampleStatus status_of(const Sample *sample) {
    bool was_cut_off = false;
    for (guint i = 0; i < sample->rounds->len; i++)
        was_cut_off |= ((const Round *)sample->rounds->pdata[i])->cut_off;
    return sample->has_bot ? SAMPLE_PLAYS : was_cut_off ? SAMPLE_CUT_OFF : SAMPLE_FAILED;
}

static bool read_rating(Sample *sample, const char *text) {
    g_autoptr(json_t) object = json_loads(text, 0, NULL);
    const char *scale, *model, *scale_hash, *prompt_hash;
    json_t *steps;
    if (json_unpack(object, "{ss ss ss ss si sF sF so}", "scale", &scale, "model", &model,
                    "scale_sha256", &scale_hash, "prompt_sha256", &prompt_hash, "rounds",
                    &sample->rounds_asked, "points", &sample->points, "score", &sample->score,
                    "opponents", &steps) != 0)
        return false;
    sample->scale.name = g_strdup(scale);
    sample->model = g_strdup(model);
    sample->scale_hash = g_strdup(scale_hash);
    sample->prompt_hash = g_strdup(prompt_hash);
    for (size_t i = 0; i < json_array_size(steps); i++)
        scale_add_step(&sample->scale, "", "",
                       CLAMP(member_number(json_array_get(steps, i), "rating"), -1e5, 1e5));
    return sample_is_rated(sample) && sample->points >= 0 && sample->points <= 1;
}

Sample *sample_read(const char *folder, GError **error) {
    g_autoptr(Sample) sample = g_new0(Sample, 1);
    *sample = (Sample){.folder = g_strdup(folder),
                       .has_bot = has_bot(folder),
                       .rounds = forge_read_rounds(folder),
                       .price = study_price_of(folder)};
    sample->status = status_of(sample);
    g_autofree char *rating = forge_load(folder, RATING_FILE);
    return !rating || read_rating(sample, rating)
               ? g_steal_pointer(&sample)
               : fail_null(error, FAILURE_INPUT,
                           "%s/" RATING_FILE " is damaged. Remove it, and run forge again", folder);
}

void sample_free(Sample *sample) {
    g_free(sample->folder);
    g_ptr_array_unref(sample->rounds);
    scale_clear(&sample->scale);
    g_free(sample->model);
    g_free(sample->scale_hash);
    g_free(sample->prompt_hash);
    g_free(sample);
}

static bool save_rating(const char *folder, const ForgePlan *plan, const RatePlan *rating,
                        const RatedBot *rated, GError **error) {
    g_autofree char *figures = scale_rating_json(&rating->scale->scale, rated->records);
    g_autofree char *hash = scale_hash(rating->scale), *prompt = forge_first_prompt(plan);
    g_autofree char *prompt_hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, prompt, -1);
    g_autofree char *absolute = g_canonicalize_filename(plan->folder, NULL),
                    *study = g_path_get_basename(absolute);
    g_autoptr(json_t) object = json_loads(figures, 0, NULL);
    members_add(object, "{so ss ss si sf sI si ss? so}", "model",
                text_json(plan->model.name ? plan->model.name : study), "scale_sha256", hash,
                "prompt_sha256", prompt_hash, "rounds", plan->rounds, "score", rated->score,
                "first_seed", (json_int_t)rating->first_seed, "seeds", rating->seeds, "source_hash",
                rated->bot ? rated->bot->source_hash : NULL, "reason", text_json(rated->reason));
    g_autofree char *text = json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    return forge_save(folder, RATING_FILE, text, error);
}

bool sample_rate(const char *folder, const ForgePlan *plan, const RatePlan *rating,
                 GError **error) {
    Bot *bot = has_bot(folder) ? bot_from_path(folder, error) : NULL;
    if (!bot && has_bot(folder))
        return false;
    g_autoptr(GPtrArray) bots = rated_bots_new();
    g_ptr_array_add(
        bots, bot ? rated_bot_new(bot)
                  : unrated_bot_new(folder, UNRATED_MISSING, "no round gave a bot that plays"));
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&plan->workshop->playing);
    return rate_bots(plan->lanes, rating, bots, error) &&
           save_rating(folder, plan, rating, bots->pdata[0], error);
}
