#include "authoring/rate.h"

#include "authoring/practice.h"
#include "contest/ratings.h"
#include "support/files.h"
#include "support/text.h"

#include <math.h>

enum { ABOUT_CHARACTERS = 200 };

static bool check_plan(const NewScale *plan, GError **error) {
    g_autoptr(GPtrArray) present = folder_list(plan->path, NULL);
    if (present ? present->len > 0 : g_file_test(plan->path, G_FILE_TEST_EXISTS))
        return fail(error, FAILURE_USAGE, "%s exists, and a scale never changes: name a new folder",
                    plan->path);
    if (plan->bots->len < 2 || plan->bots->len > SCALE_MOST_STEPS)
        return fail(error, FAILURE_USAGE, "a scale needs 2 to %d bots", SCALE_MOST_STEPS);
    for (guint i = 0; i < plan->bots->len; i++)
        for (guint j = 0; j < i; j++) {
            const Bot *one = plan->bots->pdata[j], *other = plan->bots->pdata[i];
            bool same_name = g_ascii_strcasecmp(one->name, other->name) == 0;
            if (same_name || g_str_equal(one->source_hash, other->source_hash))
                return fail(error, FAILURE_USAGE, "%s and %s have the same %s", one->origin,
                            other->origin, same_name ? "name" : "code");
        }
    return folder_make(plan->path, error);
}

/* Plays each bot against every earlier bot in the list. Returns an array of HeadToHead. */
static GArray *play_round_robin(Lanes *lanes, const NewScale *plan, GError **error) {
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(HeadToHead));
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    for (guint a = 1; a < plan->bots->len; a++) {
        g_ptr_array_add(earlier, plan->bots->pdata[a - 1]);
        g_autoptr(Scorecard) card = practice_play(lanes,
                                                  &(PracticePlan){.bot = plan->bots->pdata[a],
                                                                  .opponents = earlier,
                                                                  .rules = &plan->rules,
                                                                  .first_seed = plan->first_seed,
                                                                  .seeds = plan->seeds},
                                                  error);
        if (!card)
            return NULL;
        for (int b = 0, each = plan->seeds * SIDES; b < (int)a; b++) {
            HeadToHead pair = {.a = a,
                               .b = (guint)b,
                               .observations = each,
                               .score = each * scorecard_mean(card, b * each, each).score};
            g_array_append_val(pairs, pair);
        }
    }
    return g_steal_pointer(&pairs);
}

static int compare_ratings(const void *a, const void *b, void *ratings) {
    const Rating *all = ratings;
    double one = all[*(const guint *)a].rating, other = all[*(const guint *)b].rating;
    return (one > other) - (one < other);
}

static bool write_scale(const NewScale *plan, Rating *ratings, GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(plan->path, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autoptr(ScaleFolder) folder = g_new0(ScaleFolder, 1);
    *folder = (ScaleFolder){.scale.name = text_line(name, NAME_MOST_CHARACTERS),
                            .rules = plan->rules,
                            .bots = g_ptr_array_new()};
    guint order[SCALE_MOST_STEPS];
    for (guint i = 0; i < plan->bots->len; i++)
        order[i] = i;
    g_qsort_with_data(order, (int)plan->bots->len, sizeof *order, compare_ratings, ratings);
    for (guint i = 0; i < plan->bots->len; i++) {
        Bot *bot = plan->bots->pdata[order[i]];
        g_autofree char *about = text_line(bot->prompt ? bot->prompt : "", ABOUT_CHARACTERS);
        g_ptr_array_add(folder->bots, bot);
        scale_add_step(&folder->scale, bot->name, about, round(ratings[order[i]].rating));
    }
    return scale_write(folder, plan->path, error);
}

ScaleFolder *scale_make(Lanes *lanes, const NewScale *plan, GError **error) {
    g_autoptr(GArray) pairs = check_plan(plan, error) ? play_round_robin(lanes, plan, error) : NULL;
    if (!pairs)
        return NULL;
    g_autofree Rating *ratings = ratings_fit(plan->bots->len, pairs);
    /* Open the new scale by its absolute path, which cannot be mistaken for a built-in scale's
     * name. */
    g_autofree char *absolute = g_canonicalize_filename(plan->path, NULL);
    return write_scale(plan, ratings, error) ? scale_open(absolute, error) : NULL;
}
