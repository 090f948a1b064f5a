/* A shard's results: one line of JSON for each match, written by `shard play` and read by `shard
 * merge`. */
#include "results.h"

#include "heartbeat.h"
#include "replay/verify.h"
#include "support/files.h"
#include "support/json.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Shard *shard;
    guint handed_out;
    FILE *results;
} Player;

static bool next_plan(void *context, MatchPlan *plan) {
    Player *player = context;
    if (player->handed_out == player->shard->plans->len)
        return false;
    *plan = g_array_index(player->shard->plans, MatchPlan, player->handed_out++);
    return true;
}

static json_t *usage_json(const Usage *usage) {
    return json_pack("[IIII]", (json_int_t)usage->cpu_us, (json_int_t)usage->own_us,
                     (json_int_t)usage->slowest_call_us, (json_int_t)usage->peak_memory_kib);
}

static bool write_line(void *context, PlayedMatch *match, GError **error) {
    const Player *player = context;
    g_autoptr(GBytes) packed =
        (player->shard->is_remote ? replay_to_compact : replay_to_gzip)(match->replay);
    g_autofree char *coded =
        g_base64_encode(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    g_autoptr(json_t) result = json_pack(
        "{sI ss s[oo] ss}", "game", (json_int_t)match->plan.tag, "sandbox", match->sandbox, "usage",
        usage_json(&match->usage[0]), usage_json(&match->usage[1]), "replay", coded);
    g_autofree char *line = json_dumps(result, JSON_COMPACT);
    g_clear_pointer(&match->replay, replay_free);
    /* A single fprintf holds the stream's lock throughout, so lines from different lanes cannot
     * interleave. */
    return (fprintf(player->results, "%s\n", line) > 0 && fflush(player->results) == 0) ||
           fail_errno(error, FAILURE_HOST, "cannot write the results");
}

bool shard_play(const Shard *shard, Lanes *lanes, FILE *results, GError **error) {
    G_GNUC_UNUSED g_autoptr(Heartbeat) heartbeat =
        shard->is_remote ? heartbeat_start(results) : NULL;
    Work work = {.count = shard->plans->len,
                 .next = next_plan,
                 .digest = write_line,
                 .context = &(Player){.shard = shard, .results = results}};
    return lanes_run(lanes, &work, error);
}

static bool check_planned(const PlayedMatch *match, GError **error) {
    const Replay *replay = match->replay;
    g_autofree char *planned = rules_to_text(match->plan.rules);
    g_autofree char *played = rules_to_text(&replay->rules);
    bool same = replay->seed == match->plan.seed && g_str_equal(planned, played) &&
                random_seeds_equal(&replay->random_seeds, &match->plan.random_seeds);
    for (int side = 0; side < SIDES; side++)
        same &= g_str_equal(replay->bots[side].source_hash, match->plan.bots[side]->source_hash) &&
                g_str_equal(replay->bots[side].name, match->plan.bots[side]->name) &&
                g_str_equal(replay->bots[side].llm, match->plan.bots[side]->llm);
    if (!same)
        return fail(error, FAILURE_INPUT, "it is not the match that the shard asks for");
    Finding finding = replay_verify(replay);
    return finding.kind == FINDING_SOUND ||
           fail(error, FAILURE_INPUT, "it does not verify: %s", finding.text);
}

PlayedMatch *result_read(Shard *shard, const char *line, GError **error) {
    g_autoptr(json_t) result = json_loads(line, 0, NULL);
    json_int_t used[SIDES][4];
    const char *sandbox, *coded;
    int index;
    if (json_unpack(result, "{si ss s[[IIII][IIII]] ss}", "game", &index, "sandbox", &sandbox,
                    "usage", &used[0][0], &used[0][1], &used[0][2], &used[0][3], &used[1][0],
                    &used[1][1], &used[1][2], &used[1][3], "replay", &coded) != 0 ||
        (guint)index >= shard->plans->len)
        return fail_null(error, FAILURE_INPUT, "it is not a result of this shard");
    gsize size;
    guchar *bytes = g_base64_decode(coded, &size);
    g_autoptr(GBytes) packed = g_bytes_new_take(bytes, size);
    g_autoptr(PlayedMatch) match = g_new0(PlayedMatch, 1);
    *match = (PlayedMatch){.plan = g_array_index(shard->plans, MatchPlan, index),
                           .replay = replay_parse_compact(packed, error),
                           .sandbox = g_intern_string(sandbox)};
    if (!match->replay || !check_planned(match, error) ||
        !g_atomic_int_compare_and_exchange(&shard->is_settled[index], false, true))
        return NULL;
    match->result = match->replay->result;
    match->python = g_intern_string(match->replay->python);
    for (int side = 0; side < SIDES; side++)
        match->usage[side] = (Usage){.cpu_us = used[side][0],
                                     .own_us = used[side][1],
                                     .slowest_call_us = used[side][2],
                                     .peak_memory_kib = used[side][3]};
    return g_steal_pointer(&match);
}

/* Marks each plan that has a result in the file as settled, and returns the total bytes of those
 * result lines. A truncated last result is ignored. Returns -1 if the file holds anything else. */
static off_t find_played(Shard *shard, FILE *results) {
    g_autoptr(GString) line = g_string_new(NULL);
    off_t whole = 0;
    for (; file_read_line(results, line, LONGEST_LINE); whole += (off_t)line->len) {
        if (!g_str_has_suffix(line->str, "\n"))
            return strncmp(line->str, RESULT_START, MIN(line->len, strlen(RESULT_START))) == 0
                       ? whole
                       : -1;
        g_autoptr(GError) rejection = NULL;
        G_GNUC_UNUSED g_autoptr(PlayedMatch) match = result_read(shard, line->str, &rejection);
        if (rejection)
            return -1;
    }
    return whole;
}

FILE *shard_resume(Shard *shard, const char *path, GError **error) {
    /* The mode is 0600 because results hold tracebacks, which quote private code. */
    int file = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    FILE *results = file < 0 ? NULL : fdopen(file, "a+");
    if (!results)
        return fail_errno_null(error, FAILURE_HOST, "cannot write %s", path);
    off_t whole = find_played(shard, results);
    if (whole < 0 || ftruncate(fileno(results), whole) != 0) {
        failure_set(error, FAILURE_USAGE,
                    "%s holds something other than this shard's results: move it away", path);
        fclose(results);
        return NULL;
    }
    for (guint index = shard->plans->len; index-- > 0;)
        if (shard->is_settled[index])
            g_array_remove_index_fast(shard->plans, index);
    return results;
}
