/* Reads and writes shard files. */
#include "cluster/shard.h"

#include "bots/draft.h"
#include "engine/start.h"
#include "replay/rules_json.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

enum {
    SHARD_FORMAT = 2,
    SHARD_MOST_BYTES = 1 << 30,
    USUAL_SHARDS = 32,
    LEAST_SIZE = 10,
    MOST_SIZE = 5000
};

static char *swap_ending(const char *path, const char *old, const char *new) {
    return g_strdup_printf(
        "%.*s%s", (int)(strlen(path) - (g_str_has_suffix(path, old) ? strlen(old) : 0)), path, new);
}

char *shard_results_path(const char *path) {
    return swap_ending(path, ".json", ".results");
}

char *shard_path_of(const char *path) {
    return g_str_has_suffix(path, ".results") ? swap_ending(path, ".results", ".json")
                                              : g_strdup(path);
}

GPtrArray *shards_in(const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    GPtrArray *paths = names ? texts_new() : NULL;
    for (guint i = 0; names && i < names->len; i++)
        if (g_pattern_match_simple("shard-*.json", names->pdata[i]))
            g_ptr_array_add(paths, g_build_filename(folder, names->pdata[i], NULL));
    return paths;
}

static json_t *base64_json(const void *bytes, gsize size) {
    g_autofree char *text = g_base64_encode(bytes, size);
    return json_string(text);
}

/* A source file's contents and name are stored in base64, because neither has to be UTF-8. */
static json_t *bot_json(const Bot *bot) {
    json_t *files = json_array();
    for (guint i = 0; i < bot->program->files->len; i++) {
        const SourceFile *file = program_file(bot->program, i);
        items_add(
            files, "[oo]", base64_json(file->name, strlen(file->name)),
            base64_json(g_bytes_get_data(file->content, NULL), g_bytes_get_size(file->content)));
    }
    return json_pack("{ss ss ss? so}", "name", bot->name, "llm", bot->llm, "id", bot->id, "files",
                     files);
}

static int place_of(const Bot *bot, json_t *bots, GHashTable *places) {
    if (!g_hash_table_contains(places, bot)) {
        g_hash_table_insert(places, (Bot *)bot, GSIZE_TO_POINTER(json_array_size(bots)));
        json_array_append_new(bots, bot_json(bot));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(places, bot));
}

Shard *shard_of_plans(GArray *plans, const char *sandbox) {
    Shard shard = {.sandbox = sandbox,
                   .rules = *g_array_index(plans, MatchPlan, 0).rules,
                   .bots = bot_list_new(),
                   .plans = plans,
                   .is_settled = g_new0(int, plans->len)};
    return g_memdup2(&shard, sizeof shard);
}

bool shard_is_for_ladder(const Shard *shard) {
    return shard->plans->len > 0 &&
           g_array_index(shard->plans, MatchPlan, 0).random_seeds.are_secret;
}

gint64 shard_unsettled(const Shard *shard) {
    gint64 count = 0;
    for (guint i = 0; i < shard->plans->len; i++)
        count += !shard->is_settled[i];
    return count;
}

void shard_give_back(const Shard *shard, const Work *work) {
    for (guint i = 0; i < shard->plans->len; i++)
        if (!shard->is_settled[i])
            work->give_back(work->context, &g_array_index(shard->plans, MatchPlan, i));
}

char *shard_text(const Shard *shard) {
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    json_t *bots = json_array(), *slots = json_array();
    for (guint i = 0; i < shard->plans->len; i++) {
        const MatchPlan *plan = &g_array_index(shard->plans, MatchPlan, i);
        int a = place_of(plan->bots[0], bots, places), b = place_of(plan->bots[1], bots, places);
        const RandomSeeds *seeds = &plan->random_seeds;
        items_add(slots, seeds->are_secret ? "[iiIII]" : "[iiI]", a, b, (json_int_t)plan->seed,
                  (json_int_t)seeds->of[0], (json_int_t)seeds->of[1]);
    }
    g_autoptr(json_t) object =
        json_pack("{si ss si sb sb ss so so so}", "shard_format", SHARD_FORMAT, "release",
                  BOTARENA_VERSION, "engine_revision", ENGINE_REVISION, "ladder",
                  shard_is_for_ladder(shard), "remote", shard->is_remote, "sandbox", shard->sandbox,
                  "rules", rules_to_json(&shard->rules), "bots", bots, "games", slots);
    return json_dumps(object, JSON_COMPACT | JSON_ENSURE_ASCII);
}

GPtrArray *shards_write(const Work *work, const ShardPlan *plan, GError **error) {
    gint64 usual = CLAMP(work->count / USUAL_SHARDS, LEAST_SIZE, MOST_SIZE);
    gint64 size = MAX(plan->size ? plan->size : usual,
                      (work->count + plan->most_shards - 1) / plan->most_shards);
    g_autoptr(GPtrArray) shards = g_ptr_array_new_with_free_func((GDestroyNotify)shard_free);
    MatchPlan next = {0};
    for (gint64 left = work->count; left > 0; left -= size) {
        GArray *plans = g_array_new(FALSE, FALSE, sizeof(MatchPlan));
        while (plans->len < size && work->next(work->context, &next))
            g_array_append_val(plans, next);
        g_autofree char *path = g_strdup_printf("%s/shard-%u.json", plan->folder, shards->len);
        Shard *shard = shard_of_plans(plans, plan->sandbox);
        g_ptr_array_add(shards, shard);
        g_autofree char *text = shard_text(shard);
        if (!file_write_private(path, text, strlen(text), error))
            return NULL;
    }
    return g_steal_pointer(&shards);
}

static bool only_write(void *plan, const Work *work, GError **error) {
    g_autoptr(GPtrArray) shards = shards_write(work, plan, error);
    for (guint i = 0; shards && i < shards->len; i++)
        shard_give_back(shards->pdata[i], work);
    return shards != NULL;
}

Lanes *lanes_writing_shards(ShardPlan *plan) {
    return lanes_elsewhere((Elsewhere){.run = only_write, .context = plan, .mixes_tiers = true});
}

static Bot *read_bot(json_t *object) {
    const char *name, *llm;
    json_t *files;
    if (json_unpack(object, "{ss ss so}", "name", &name, "llm", &llm, "files", &files) != 0)
        return NULL;
    g_auto(Draft) draft = draft_begin(name);
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *coded_name, *coded_content;
        gsize name_size, size;
        if (json_unpack(json_array_get(files, i), "[ss]", &coded_name, &coded_content) != 0)
            return NULL;
        g_autofree guchar *name_bytes = g_base64_decode(coded_name, &name_size);
        g_autofree char *file_name = g_strndup((char *)name_bytes, name_size);
        guchar *bytes = g_base64_decode(coded_content, &size);
        g_autoptr(GBytes) content = g_bytes_new_take(bytes, size);
        if (!draft_add(&draft, file_name, content, NULL))
            return NULL;
    }
    draft.bot->llm = text_line(llm, NAME_MOST_CHARACTERS);
    draft.bot->id = g_strdup(member_text(object, "id"));
    return draft_finish(&draft, name, NULL);
}

static bool is_seed(json_int_t number) {
    return number >= 0 && number <= SEED_MAX;
}

/* A match is stored as the indexes of its two bots and a seed. A ladder match also has the seed of
 * each bot's `random` module. */
static bool read_plan(Shard *shard, json_t *slot) {
    int a, b;
    json_int_t seed, random[SIDES] = {0};
    bool are_secret = json_array_size(slot) > 3;
    if (json_unpack(slot, are_secret ? "[iiIII]" : "[iiI]", &a, &b, &seed, &random[0],
                    &random[1]) != 0 ||
        (guint)a >= shard->bots->len || (guint)b >= shard->bots->len || !is_seed(seed) ||
        !is_seed(random[0]) || !is_seed(random[1]))
        return false;
    MatchPlan plan = {.bots = {shard->bots->pdata[a], shard->bots->pdata[b]},
                      .rules = &shard->rules,
                      .seed = seed,
                      .tag = shard->plans->len,
                      .counts = true,
                      .random_seeds = {.are_secret = are_secret, .of = {random[0], random[1]}}};
    g_array_append_val(shard->plans, plan);
    return true;
}

static bool read_contents(Shard *shard, json_t *bots, json_t *slots) {
    for (size_t i = 0; i < json_array_size(bots); i++) {
        g_ptr_array_add(shard->bots, read_bot(json_array_get(bots, i)));
        if (!shard->bots->pdata[i])
            return false;
    }
    for (size_t i = 0; i < json_array_size(slots); i++)
        if (!read_plan(shard, json_array_get(slots, i)))
            return false;
    shard->is_settled = g_new0(int, shard->plans->len);
    return true;
}

static bool read_shard(Shard *shard, json_t *object, GError **error) {
    if (member_integer(object, "shard_format") == 0)
        return fail(error, FAILURE_INPUT,
                    "this is not a whole shard from `botarena shard plan`, such as shard-0.json");
    shard->is_remote = json_is_true(json_object_get(object, "remote"));
    if (member_integer(object, "shard_format") != SHARD_FORMAT ||
        (shard->is_remote && g_strcmp0(member_text(object, "release"), BOTARENA_VERSION) != 0) ||
        member_integer(object, "engine_revision") != ENGINE_REVISION)
        return fail(error, FAILURE_INPUT,
                    "the shard is from another release: install the same one on every machine");
    shard->sandbox = g_intern_string(member_text(object, "sandbox"));
    return rules_from_json(json_object_get(object, "rules"), &shard->rules, error) &&
           (read_contents(shard, json_object_get(object, "bots"),
                          json_object_get(object, "games")) ||
            fail(error, FAILURE_INPUT, "the shard is damaged"));
}

typedef struct {
    FILE *file;
    gsize size;
} Source;

static size_t read_some(void *buffer, size_t room, void *context) {
    Source *source = context;
    size_t count = source->size > SHARD_MOST_BYTES ? 0 : fread(buffer, 1, room, source->file);
    source->size += count;
    return count;
}

/* The file is parsed while it is read, so that a file that is not JSON is rejected at its first
 * bytes. */
Shard *shard_read(const char *path, GError **error) {
    g_autoptr(FILE) file =
        g_str_equal(path, "-") ? fdopen(dup(STDIN_FILENO), "r") : fopen(path, "re");
    Source source = {.file = file};
    g_autoptr(json_t) object = file ? json_load_callback(read_some, &source, 0, NULL) : NULL;
    if (!file || ferror(file))
        return fail_errno_null(error, FAILURE_INPUT, "cannot read %s", path);
    if (source.size > SHARD_MOST_BYTES)
        return fail_null(error, FAILURE_INPUT, "%s is larger than the limit of 1 GiB", path);
    g_autoptr(Shard) shard = g_new0(Shard, 1);
    shard->bots = bot_list_new();
    shard->plans = g_array_new(FALSE, FALSE, sizeof(MatchPlan));
    return read_shard(shard, object, error) || fail_within(error, "%s: ", path)
               ? g_steal_pointer(&shard)
               : NULL;
}

void shard_free(Shard *shard) {
    g_ptr_array_unref(shard->bots);
    g_array_unref(shard->plans);
    g_free(shard->is_settled);
    g_free(shard);
}
