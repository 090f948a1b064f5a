#include "model/event.h"

const char *const EVENT_FORMAT_NAMES[EVENT_FORMATS] = {"entries", "league", "knockout"};
const char *const DECIDER_NAMES[DECIDERS] = {"bye", "wins", "hp_margin", "seeding", "same_code"};

void event_free(Event *event) {
    g_free(event->name);
    g_clear_pointer(&event->entries, g_ptr_array_unref);
    g_clear_pointer(&event->standings, g_array_unref);
    g_clear_pointer(&event->ties, g_array_unref);
    g_clear_pointer(&event->firsts, g_hash_table_unref);
    cross_table_clear(&event->cross_table);
    g_free(event);
}

static int index_of(GHashTable *indexes, const char *hash) {
    return GPOINTER_TO_INT(g_hash_table_lookup(indexes, hash)) - 1;
}

void event_index(Event *event) {
    g_autoptr(GHashTable) standings = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *firsts = event->firsts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < event->standings->len; i++)
        g_hash_table_insert(standings, standing_at(event->standings, i)->who.source_hash,
                            GUINT_TO_POINTER(i + 1));
    event->entrants = (int)event->entries->len;
    for (int i = 0; i < event->entrants; i++) {
        Entry *entry = entry_at(event->entries, i);
        if (entry->status == ENTRY_FAILED)
            continue;
        entry->standing = index_of(standings, entry->who.source_hash);
        entry->twin = index_of(firsts, entry->who.source_hash);
        if (entry->twin == NOBODY)
            g_hash_table_insert(firsts, g_strdup(entry->who.source_hash), GINT_TO_POINTER(i + 1));
        else if (entry_at(event->entries, entry->twin)->twin == NOBODY)
            entry_at(event->entries, entry->twin)->twin = i;
    }
}

int event_entry_with(const Event *event, const char *source_hash) {
    return index_of(event->firsts, source_hash);
}

const Standing *event_standing(const Event *event, const Entry *entry) {
    return entry->standing == NOBODY ? NULL : standing_at(event->standings, (guint)entry->standing);
}

static int compare_places(const void *first, const void *second) {
    const Entry *a = *(const Entry *const *)first, *b = *(const Entry *const *)second;
    if (!a->place || !b->place)
        return !a->place - !b->place;
    return a->place != b->place ? a->place - b->place : a->standing - b->standing;
}

GPtrArray *event_entries_by_place(const Event *event) {
    GPtrArray *sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, event->entries, NULL, NULL);
    g_ptr_array_sort(sorted, compare_places); /* The sort is stable. */
    return sorted;
}

int event_rounds(const Event *event) {
    gulong players = 0;
    for (guint i = 0; i < event->entries->len; i++)
        players += entry_at(event->entries, (int)i)->status != ENTRY_FAILED;
    return (int)g_bit_storage(MAX(players, 1) - 1);
}

char *event_round_name(const Event *event, int round) {
    static const char *const names[] = {"Final", "Semi-finals", "Quarter-finals"};
    guint later = (guint)(event_rounds(event) - round);
    return later < G_N_ELEMENTS(names) ? g_strdup(names[later])
                                       : g_strdup_printf("Round of %u", 2U << later);
}

const Entry *event_champion(const Event *event) {
    const Tie *last = event->ties->len ? event_tie(event, event->ties->len - 1) : NULL;
    return last && last->round == event_rounds(event)
               ? entry_at(event->entries, last->sides[last->winner])
               : NULL;
}
