#include "ledger/names.h"

#include "ledger/events.h"
#include "ledger/shown.h"
#include "sql.h"

#define ENTRANT_ELSEWHERE "an event's entrant"

static bool same_shown(const Identity *one, const Identity *other) {
    return g_strcmp0(one->id, other->id) == 0 && g_strcmp0(one->label, other->label) == 0 &&
           g_strcmp0(one->llm, other->llm) == 0;
}

/* Renames a side, and takes ownership of `who`. Returns true if this changes the identity that the
 * public sees. */
static bool rename_side(Ledger *ledger, MatchSide *side, Identity who) {
    g_auto(Identity) before = side->shown;
    bool hidden = ledger_is_hidden(ledger, &who);
    identity_clear(&side->who);
    side->who = who;
    side->shown =
        hidden ? (Identity){.source_hash = g_strdup(who.source_hash)} : identity_copy(&who);
    side->muted |= hidden;
    if (!hidden)
        identity_hide_path(&side->shown);
    return !same_shown(&before, &side->shown);
}

/* Returns the identity under which the ladder shows a side. Its name is NULL if the side should
 * keep its recorded names. */
static Identity ladder_identity(Ledger *ledger, const MatchRecord *record, int index,
                                const Venue *venue) {
    static const Column columns[] = {COLUMN(Identity, id),
                                     COLUMN(Identity, name),
                                     COLUMN(Identity, label),
                                     COLUMN(Identity, llm),
                                     {0}};
    const MatchSide *side = &record->sides[index];
    gint64 season = match_record_in_season(record, venue->season) ? venue->season : 0;
    bool ended = season && sql_run(ledger, SQL("season_has_ended", BIND(season, season)));
    Identity who = {0};
    g_auto(Rows) rows =
        rows_begin(ledger, columns,
                   SQL(ended ? "player_for_side" : "bot_for_side", BIND(source, side->source),
                       BIND(season, season), BIND(first, venue->bots[index]),
                       BIND(second, venue->bots[1 - index]), BIND(recorded, side->who.id)));
    if (!rows_next(&rows, &who) && record->kind == KIND_EVENT && !side->who.id)
        who = identity_copy(&(Identity){
            .id = NULL, .name = ENTRANT_ELSEWHERE, .label = ENTRANT_ELSEWHERE, .llm = ""});
    who.source_hash = g_strdup(side->who.source_hash);
    bool as_recorded =
        !ended && record->kind != KIND_EVENT && who.id && g_strcmp0(who.id, side->who.id) == 0;
    /* A match that the operator played by hand keeps its recorded names. The exceptions are a match
     * that counts towards the ladder, and a match whose venue is a bot with this side's code. */
    bool is_local = !side->who.id && record->kind != KIND_EVENT && !record->seasons &&
                    g_strcmp0(who.id, venue->bots[0]) != 0 &&
                    g_strcmp0(who.id, venue->bots[1]) != 0;
    if (as_recorded || is_local)
        g_clear_pointer(&who.name, g_free);
    return who;
}

static void name_for_ladder(Ledger *ledger, MatchRecord *record, const Venue *venue) {
    bool differs = false;
    for (int side = 0; side < SIDES; side++) {
        Identity who = ladder_identity(ledger, record, side, venue);
        if (who.name)
            differs |= rename_side(ledger, &record->sides[side], who);
        else
            identity_clear(&who);
    }
    const char *a = record->sides[0].shown.id, *b = record->sides[1].shown.id;
    if (differs)
        record->slug = g_strdup_printf("%s-s%d-%s-%s", record->id, (int)venue->season, a ? a : "0",
                                       b ? b : "0");
}

/* Makes `event` the only event that is listed with the match. */
static void keep_event(MatchRecord *record, const Event *event) {
    g_ptr_array_set_size(record->events, 0);
    g_ptr_array_add(
        record->events,
        g_memdup2(&(Event){.id = event->id, .name = g_strdup(event->name)}, sizeof(Event)));
}

static bool name_for_event(Ledger *ledger, MatchRecord *record, const Venue *venue) {
    const char *const hashes[] = {record->sides[0].who.source_hash,
                                  record->sides[1].who.source_hash};
    int entries[SIDES];
    if (!venue_entries(venue, hashes, entries))
        return false;
    bool differs = false;
    for (int side = 0; side < SIDES; side++)
        differs |= rename_side(ledger, &record->sides[side],
                               identity_copy(&entry_at(venue->event->entries, entries[side])->who));
    if (differs) {
        record->slug = g_strdup_printf("%s-e%d-%d-%d", record->id, (int)venue->event->id,
                                       entries[0] + 1, entries[1] + 1);
        keep_event(record, venue->event);
    }
    return true;
}

void ledger_show_match(Ledger *ledger, MatchRecord *record) {
    Venue venue = {.kind = VENUE_LADDER, .season = match_record_last_season(record)};
    for (int index = 0; index < SIDES; index++) {
        MatchSide *side = &record->sides[index];
        ledger_show_side(ledger, side);
        if (!record->seasons || side->who.id)
            continue;
        MatchSide named = {.who = ladder_identity(ledger, record, index, &venue),
                           .muted = side->muted};
        if (named.who.name) {
            rename_side(ledger, &named, identity_copy(&named.who));
            identity_clear(&side->shown);
            side->shown = named.shown;
            side->muted = named.muted;
        }
        identity_clear(&named.who);
    }
}

bool ledger_name_match(Ledger *ledger, MatchRecord *record, const Venue *venue) {
    if (venue->kind == VENUE_LADDER)
        name_for_ladder(ledger, record, venue);
    return venue->kind != VENUE_EVENT || name_for_event(ledger, record, venue);
}

/* Returns the event with this id, and caches it, because building a static site reads the same
 * event many times in a row. The cache is dropped when another connection commits, since erasing an
 * entrant changes a saved event. */
static const Event *event_numbered(Ledger *ledger, gint64 id) {
    gint64 version = ledger_data_version(ledger);
    if (ledger->last_event &&
        (ledger->last_event->id != id || ledger->last_event_version != version))
        g_clear_pointer(&ledger->last_event, event_free);
    ledger->last_event_version = version;
    return ledger->last_event ? ledger->last_event
                              : (ledger->last_event = ledger_find_event(ledger, id, NULL));
}

bool ledger_name_by_slug(Ledger *ledger, MatchRecord *record, const char *ending) {
    g_auto(GStrv) parts = g_strsplit(*ending ? ending + 1 : "", "-", 4);
    gint64 numbers[3];
    if (g_strv_length(parts) != 3 ||
        !g_ascii_string_to_signed(parts[0], 10, 0, G_MAXINT, numbers, NULL))
        return false;
    if (*ending == 's')
        return ledger_name_match(
            ledger, record,
            &(Venue){.kind = VENUE_LADDER, .season = numbers[0], .bots = {parts[1], parts[2]}});
    const Event *event =
        *ending == 'e' && sql_run(ledger, SQL("event_has_match", BIND(event, numbers[0]),
                                              BIND(number, record->number)))
            ? event_numbered(ledger, numbers[0])
            : NULL;
    for (int i = 1; i <= SIDES; i++)
        if (!event || !g_ascii_string_to_signed(parts[i], 10, 1, G_MAXINT, &numbers[i], NULL))
            return false;
    Venue venue = venue_of_event(event, (int)numbers[1] - 1, (int)numbers[2] - 1);
    return ledger_name_match(ledger, record, &venue);
}
