#include "ladder/standings.h"

#include <math.h>
#include <string.h>

/* A rank is provisional until the bot has played every seed against this many rivals, or all. */
enum { SETTLING_RIVALS = 2 };

typedef struct {
    gint64 wins, draws, losses, margin;
    guint full_pairings;
} Record;

/* Who is rated: each entrant by itself, or the entrants in groups. */
typedef struct {
    guint count;
    const guint *group_of; /* by entrant; NULL for each by itself */
    Record *records;
    Rating *ratings;
} Field;

static Record record_of(const Contest *contest, const Pairing *pairing, bool for_low) {
    const char *outcomes = contest_outcomes(contest, pairing);
    int slots = contest_slots(contest), wins = 0, draws = 0, losses = 0;
    for (int slot = 0; slot < slots; slot++) {
        wins += outcomes[slot] == 'w';
        draws += outcomes[slot] == 'd';
        losses += outcomes[slot] == 'l';
    }
    bool full = wins + draws + losses == slots;
    return (Record){for_low ? wins : losses, draws, for_low ? losses : wins,
                    for_low ? pairing->margin : -pairing->margin, full};
}

static void add_record(Record *total, Record part, bool reversed) {
    total->wins += reversed ? part.losses : part.wins;
    total->draws += part.draws;
    total->losses += reversed ? part.wins : part.losses;
    total->margin += reversed ? -part.margin : part.margin;
    total->full_pairings += part.full_pairings;
}

static gint64 matches_in(const Record *record) {
    return record->wins + record->draws + record->losses;
}

/* A seed's two matches share a start, so together they count as one observation. */
static HeadToHead head_to_head(guint a, guint b, const Record *record) {
    return (HeadToHead){a, b, (double)matches_in(record) / SIDES,
                        ((double)record->wins + (double)record->draws / 2) / SIDES};
}

/* Between groups there are many pairings for each pair, and the fit costs by the pair. */
static void merge_pair(GArray *pairs, GHashTable *places, HeadToHead pair, guint players) {
    void *key = GSIZE_TO_POINTER((gsize)pair.a * players + pair.b);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
    if (!place) {
        g_hash_table_insert(places, key, GUINT_TO_POINTER(g_array_append_val(pairs, pair)->len));
        return;
    }
    g_array_index(pairs, HeadToHead, place - 1).observations += pair.observations;
    g_array_index(pairs, HeadToHead, place - 1).score += pair.score;
}

static void rate(const Contest *contest, Field *field) {
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(HeadToHead));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    field->records = g_new0(Record, field->count + 1);
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        guint a = field->group_of ? field->group_of[pairing->low] : pairing->low;
        guint b = field->group_of ? field->group_of[pairing->high] : pairing->high;
        Record record = record_of(contest, pairing, true);
        if (a == b || matches_in(&record) == 0)
            continue;
        add_record(&field->records[a], record, false);
        add_record(&field->records[b], record, true);
        HeadToHead pair = head_to_head(a, b, &record);
        if (field->group_of)
            merge_pair(pairs, places, pair, field->count);
        else
            g_array_append_val(pairs, pair);
    }
    field->ratings = ratings_fit(field->count, pairs);
}

Rating *standings_ratings(const Contest *contest) {
    Field field = {contest->entrants->len};
    rate(contest, &field);
    g_free(field.records);
    return field.ratings;
}

static json_t *tenths(double number) {
    return json_real(round(number * 10) / 10 + 0.0);
}

static json_t *with_record(json_t *row, const Record *record) {
    json_object_set_new(row, "wins", json_integer(record->wins));
    json_object_set_new(row, "draws", json_integer(record->draws));
    json_object_set_new(row, "losses", json_integer(record->losses));
    json_object_set_new(row, "hp_margin",
                        tenths((double)record->margin / 1000 / (double)MAX(matches_in(record), 1)));
    return row;
}

static int compare_rows(const void *first, const void *second) {
    const json_t *a = *(json_t *const *)first, *b = *(json_t *const *)second;
    double ahead = row_number(a, "rating") - row_number(b, "rating");
    ahead = ahead != 0 ? ahead : row_number(a, "hp_margin") - row_number(b, "hp_margin");
    return ahead != 0 ? (ahead > 0 ? -1 : 1) : strcmp(row_text(a, "label"), row_text(b, "label"));
}

static bool same_rating(const GPtrArray *rows, guint one, guint other) {
    return other < rows->len &&
           row_number(rows->pdata[one], "rating") == row_number(rows->pdata[other], "rating");
}

static void describe(json_t *row, const Field *field, guint player) {
    const Record *record = &field->records[player];
    Rating rating = field->ratings[player];
    double error = fmax(rating.error, 0.1);
    json_object_set_new(row, "rating", tenths(rating.rating));
    json_object_set_new(row, "low", tenths(rating.rating - error));
    json_object_set_new(row, "high", tenths(rating.rating + error));
    with_record(row, record);
    json_object_set_new(
        row, "provisional",
        json_boolean(record->full_pairings < CLAMP(field->count - 1, 1, SETTLING_RIVALS)));
}

/* Takes over one row for each player, and completes and sorts them. */
static json_t *rank(const Contest *contest, Field field, GPtrArray *rows) {
    json_t *standings = json_array();
    rate(contest, &field);
    for (guint i = 0; i < rows->len; i++)
        describe(rows->pdata[i], &field, i);
    g_ptr_array_sort(rows, compare_rows);
    for (guint i = 0, place = 1; i < rows->len; i++) {
        place = same_rating(rows, i, i - 1) ? place : i + 1;
        json_object_set_new(rows->pdata[i], "rank", json_integer(place));
        json_object_set_new(
            rows->pdata[i], "tied",
            json_boolean(same_rating(rows, i, i - 1) || same_rating(rows, i, i + 1)));
        json_array_append_new(standings, rows->pdata[i]);
    }
    g_free(field.records);
    g_free(field.ratings);
    return standings;
}

static json_t *entrant_row(const Contest *contest, guint index) {
    return row_pick(contest_entrant(contest, index)->row, "name label id llm source_hash");
}

json_t *standings_of_bots(const Contest *contest) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < contest->entrants->len; i++)
        g_ptr_array_add(rows, entrant_row(contest, i));
    return rank(contest, (Field){rows->len}, rows);
}

json_t *standings_of_models(const Contest *contest) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree guint *group_of = g_new0(guint, contest->entrants->len + 1);
    for (guint i = 0; i < contest->entrants->len; i++) {
        const char *llm = row_text(contest_entrant(contest, i)->row, "llm");
        char *key = g_strdelimit(g_utf8_casefold(llm, -1), "_ ", '-'); /* "GPT 5" is "gpt-5" */
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
        if (!place) {
            g_ptr_array_add(
                rows, json_pack("{ss ss ss si}", "name", llm, "label", llm, "llm", llm, "bots", 0));
            place = rows->len;
        }
        g_hash_table_insert(places, key, GUINT_TO_POINTER(place));
        group_of[i] = place - 1;
        json_t *bots = json_object_get(rows->pdata[place - 1], "bots");
        json_integer_set(bots, json_integer_value(bots) + 1);
    }
    return rank(contest, (Field){rows->len, group_of}, rows);
}

static void set_cell(json_t *table, guint row, guint column, Record record) {
    if (matches_in(&record) > 0)
        json_array_set_new(json_array_get(table, row), column, with_record(json_object(), &record));
}

json_t *standings_cross_table(const Contest *contest, const json_t *standings) {
    guint shown = MIN(json_array_size(standings), CROSS_TABLE_MOST);
    g_autofree guint *places = g_new0(guint, contest->entrants->len + 1); /* from 1 */
    json_t *table = json_array();
    for (guint place = 0; place < shown; place++) {
        json_t *cells = json_array(),
               *hash = json_object_get(json_array_get(standings, place), "source_hash");
        while (json_array_size(cells) < shown)
            json_array_append_new(cells, json_null());
        json_array_append_new(table, cells);
        for (guint i = 0; i < contest->entrants->len; i++)
            if (json_equal(hash, json_object_get(contest_entrant(contest, i)->row, "source_hash")))
                places[i] = place + 1;
    }
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        if (!places[pairing->low] || !places[pairing->high])
            continue;
        set_cell(table, places[pairing->low] - 1, places[pairing->high] - 1,
                 record_of(contest, pairing, true));
        set_cell(table, places[pairing->high] - 1, places[pairing->low] - 1,
                 record_of(contest, pairing, false));
    }
    return table;
}

json_t *standings_rivals(const Contest *contest, guint entrant) {
    json_t *rivals = json_array();
    for (guint i = 0; i < contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(contest, i);
        if (pairing->low != entrant && pairing->high != entrant)
            continue;
        Record record = record_of(contest, pairing, pairing->low == entrant);
        if (matches_in(&record) > 0)
            json_array_append_new(
                rivals,
                with_record(entrant_row(contest, pairing->low + pairing->high - entrant), &record));
    }
    return rivals;
}
