#include "pages/board.h"

#include "ladder/season.h"
#include "ledger/bots.h"

enum { MODEL_ID_DIGITS = 16 };

char *model_id(const char *llm) {
    g_autofree char *key = model_key(llm);
    char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    hash[MODEL_ID_DIGITS] = '\0';
    return hash;
}

static void add_claim(Board *board, const char *llm, Standing *standing) {
    g_autofree char *id = model_id(llm);
    GPtrArray *claims = g_hash_table_lookup(board->by_model, id);
    if (!claims)
        g_hash_table_insert(board->by_model, g_strdup(id), claims = g_ptr_array_new());
    if (claims->len == 0 || claims->pdata[claims->len - 1] != standing)
        g_ptr_array_add(claims, standing);
}

/* Builds a board and its indexes. Takes ownership of the contents of `parts`. */
static Board *index_board(Board parts) {
    Board *board = g_atomic_rc_box_dup(sizeof parts, &parts);
    board->by_hash = g_hash_table_new(g_str_hash, g_str_equal);
    board->by_model =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < board->bots->len; i++) {
        Standing *standing = standing_at(board->bots, i);
        g_hash_table_insert(board->by_hash, standing->who.source_hash, standing);
        add_claim(board, standing->who.llm, standing);
        for (guint twin = 0; twin < standing_twin_count(standing); twin++)
            add_claim(board, standing_twin(standing, twin)->llm, standing);
    }
    return board;
}

Board *board_make(Ledger *ledger, GError **error) {
    /* Read the retired ids before computing the standings. A bot that is retired in between is then
     * missing from `retired`, so board_without_retired will notice it and remove it. */
    g_autoptr(GHashTable) retired = ledger_retired_ids(ledger);
    g_autoptr(SeasonStandings) now = season_standings(ledger, NEWEST_SEASON, error);
    return now ? index_board((Board){.season = now->season.id,
                                     .rule_set = now->season.rule_set,
                                     .rules = now->season.rules,
                                     .bots = g_array_ref(now->bots),
                                     .models = g_array_ref(now->models),
                                     .retired = g_steal_pointer(&retired)})
               : NULL;
}

Board *board_ref(Board *board) {
    return g_atomic_rc_box_acquire(board);
}

static void clear_board(void *data) {
    Board *board = data;
    g_array_unref(board->bots);
    g_array_unref(board->models);
    g_hash_table_unref(board->by_hash);
    g_hash_table_unref(board->by_model);
    g_hash_table_unref(board->retired);
}

void board_unref(Board *board) {
    g_atomic_rc_box_release_full(board, clear_board);
}

static bool knows_the_retired(const Board *board, GHashTable *retired) {
    g_autoptr(GList) ids = g_hash_table_get_keys(retired);
    for (const GList *id = ids; id; id = id->next)
        if (!g_hash_table_contains(board->retired, id->data))
            return false;
    return true;
}

/* A row of the standings lists a bot and its twins. Appends a copy of the row `old` without its
 * retired bots, with the first remaining bot as `who`. Appends nothing if all are retired. */
static void add_unless_retired(GArray *standings, const Standing *old, GHashTable *retired) {
    Standing standing = *old;
    standing.who = (Identity){0};
    standing.twins = NULL;
    for (guint i = 0; i <= standing_twin_count(old); i++) {
        const Identity *who = i == 0 ? &old->who : standing_twin(old, i - 1);
        if (g_hash_table_contains(retired, who->id))
            continue;
        if (standing.who.id)
            identities_add(&standing.twins, identity_copy(who));
        else
            standing.who = identity_copy(who);
    }
    if (standing.who.id)
        g_array_append_val(standings, standing);
}

Board *board_without_retired(const Board *board, Ledger *ledger) {
    g_autoptr(GHashTable) retired = ledger_retired_ids(ledger);
    if (knows_the_retired(board, retired))
        return NULL;
    Board parts = {.season = board->season,
                   .rule_set = board->rule_set,
                   .rules = board->rules,
                   .bots = standings_new(),
                   .models = standings_new(),
                   .retired = g_hash_table_ref(retired)};
    for (guint i = 0; i < board->bots->len; i++)
        add_unless_retired(parts.bots, standing_at(board->bots, i), retired);
    Board *rest = index_board(parts);
    for (guint i = 0; i < board->models->len; i++) {
        Standing model = *standing_at(board->models, i);
        g_autofree char *id = model_id(model.who.llm);
        if (!g_hash_table_contains(rest->by_model, id))
            continue;
        model.who = identity_copy(&model.who);
        g_array_append_val(rest->models, model);
    }
    return rest;
}

const Standing *board_standing(const Board *board, const char *source_hash) {
    return g_hash_table_lookup(board->by_hash, source_hash);
}
