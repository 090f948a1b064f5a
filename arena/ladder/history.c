#include "ladder/history.h"

#include "ledger/history.h"
#include "model/standing.h"

enum { MOST_PASSERS = 5, MOST_MOVES = 6 };

typedef struct {
    Ledger *ledger;
    gint64 season;
    gint64 id; /* the run's id in the ledger, or 0 until a change has been recorded */
    const GArray *standings;
    GHashTable *before, *versions; /* both map a bot's id to a Ranking */
} Run;

/* Returns 0 if the bot has no rank in `places`. */
static int rank_in(GHashTable *places, const char *bot) {
    const Ranking *place = g_hash_table_lookup(places, bot);
    return place ? place->rank : 0;
}

/* Returns the previous rank of the bot in this row. A newcomer counts as having been behind
 * everyone. */
static int old_rank_at(const Run *run, guint index) {
    int rank = rank_in(run->before, standing_at(run->standings, index)->who.id);
    return rank ? rank : G_MAXINT;
}

static void add_place(Run *run, const Ranking *place, bool was_passed) {
    const Ranking *old = g_hash_table_lookup(run->before, place->bot);
    if (old && !was_passed && old->rank == place->rank && old->rating == place->rating &&
        old->version == place->version)
        return;
    run->id = run->id ? run->id : ledger_add_run(run->ledger, run->season);
    ledger_add_place(run->ledger, run->id, place);
}

/* Returns a link for each row of the standings: the index of the nearest row above it whose bot
 * previously ranked worse, or -1. find_passers follows these links to skip bots that cannot have
 * overtaken, so it does not search the whole ladder for each bot. */
static int *chain_climbers(const Run *run) {
    int *next = g_new(int, run->standings->len);
    for (guint row = 0; row < run->standings->len; row++) {
        next[row] = (int)row - 1;
        while (next[row] >= 0 && old_rank_at(run, (guint)next[row]) <= old_rank_at(run, row))
            next[row] = next[next[row]];
    }
    return next;
}

/* Returns the ids of the nearest bots that were behind the bot in `row` and are now ahead of it. */
static GPtrArray *find_passers(const Run *run, const int *climbers, guint row, int old_rank) {
    GPtrArray *passers = g_ptr_array_new();
    int rank = standing_at(run->standings, row)->rank;
    for (int above = (int)row - 1; old_rank && above >= 0 && passers->len < MOST_PASSERS;) {
        const Standing *other = standing_at(run->standings, (guint)above);
        bool was_behind = old_rank_at(run, (guint)above) > old_rank;
        if (was_behind && other->rank < rank)
            g_ptr_array_add(passers, other->who.id);
        above = was_behind ? above - 1 : climbers[above];
    }
    return passers;
}

static void add_standing(Run *run, const int *climbers, guint row) {
    const Standing *standing = standing_at(run->standings, row);
    for (guint i = 0; i <= standing_twin_count(standing); i++) {
        char *bot = i == 0 ? standing->who.id : standing_twin(standing, i - 1)->id;
        const Ranking *current = g_hash_table_lookup(run->versions, bot);
        if (!current) /* the bot left the ladder while the matches were played */
            continue;
        g_autoptr(GPtrArray) passers = find_passers(run, climbers, row, rank_in(run->before, bot));
        Ranking place = {.bot = bot,
                         .rank = standing->rank,
                         .rating = rating_points(standing->rating),
                         .version = current->version};
        add_place(run, &place, passers->len > 0);
        ledger_add_passes(run->ledger, run->id, bot, passers);
    }
}

static void add_leavers(Run *run) {
    g_autoptr(GList) places = g_hash_table_get_values(run->before);
    for (const GList *link = places; link; link = link->next) {
        const Ranking *old = link->data;
        if (!g_hash_table_contains(run->versions, old->bot))
            add_place(
                run,
                &(Ranking){
                    .bot = old->bot, .rank = 0, .rating = old->rating, .version = old->version},
                false);
    }
}

/* Returns by how many places a bot's rank has changed. A newcomer is treated as starting just below
 * last place. */
static int size_of(const Move *move, guint bots) {
    return abs((move->old_rank ? move->old_rank : (int)bots + 1) - move->rank);
}

static int compare_moves(const void *a, const void *b, void *bots) {
    return size_of(b, GPOINTER_TO_UINT(bots)) - size_of(a, GPOINTER_TO_UINT(bots));
}

static GArray *largest_moves(const Run *run, GHashTable *since, bool with_leader) {
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(Move));
    Move leader = {0};
    for (guint row = 0; row < run->standings->len; row++) {
        const Standing *standing = standing_at(run->standings, row);
        Move move = {.bot = standing->who.id,
                     .old_rank = rank_in(since, standing->who.id),
                     .rank = standing->rank};
        if (row == 0 && with_leader)
            leader = move;
        else if (move.old_rank != move.rank)
            g_array_append_val(moves, move);
    }
    g_array_sort_with_data(moves, compare_moves, GUINT_TO_POINTER(run->standings->len));
    g_array_set_size(moves, MIN(moves->len, MOST_MOVES));
    if (leader.bot)
        g_array_append_val(moves, leader);
    return moves;
}

bool history_record(const Contest *ladder, const GArray *standings, GError **error) {
    Ledger *ledger = ladder->ledger;
    ledger_begin(ledger);
    g_autoptr(GHashTable) before = ledger_places_after(ledger, ladder->season, LATEST_RUN),
                          versions = ledger_version_numbers(ledger);
    Run run = {.ledger = ledger,
               .season = ladder->season,
               .id = 0,
               .standings = standings,
               .before = before,
               .versions = versions};
    g_autofree int *climbers = chain_climbers(&run);
    for (guint row = 0; row < standings->len; row++)
        add_standing(&run, climbers, row);
    add_leavers(&run);
    g_autoptr(GHashTable) last_week =
        ledger_places_after(ledger, run.season, ledger_run_of_last_week(ledger, run.season));
    g_autoptr(GArray) of_week = largest_moves(&run, last_week, false),
                      of_run = largest_moves(&run, before, true);
    ledger_set_moves(ledger, THE_WEEK, of_week);
    if (run.id)
        ledger_set_moves(ledger, run.id, of_run);
    return ledger_commit(ledger, error);
}
