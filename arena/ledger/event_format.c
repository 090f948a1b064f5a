#include "event_format.h"

#include "replay/rules_json.h"
#include "support/text.h"

static json_t *with_record(json_t *object, const Record *record) {
    members_add(object, "{sI sI sI sf}", "wins", (json_int_t)record->wins, "draws",
                (json_int_t)record->draws, "losses", (json_int_t)record->losses, "hp_margin",
                record->hp_margin);
    return object;
}

static json_t *write_standing(const Standing *standing) {
    const Identity *who = &standing->who;
    json_t *object =
        json_pack("{ss so ss? ss ss sf sf sf}", "name", who->name, "label", text_json(who->label),
                  "id", who->id, "llm", who->llm, "source_hash", who->source_hash, "rating",
                  standing->rating, "low", standing->low, "high", standing->high);
    json_object_update_new(with_record(object, &standing->record),
                           json_pack("{sb si sb}", "provisional", standing->provisional, "rank",
                                     standing->rank, "tied", standing->tied));
    return object;
}

static json_t *write_entries(const GPtrArray *entries) {
    json_t *array = json_array();
    for (int i = 0; i < (int)entries->len; i++) {
        const Entry *entry = entry_at(entries, i);
        const Identity *who = &entry->who;
        items_add(array, "{so so ss? so ss? so so ss? so ss si}", "name", text_json(who->name),
                  "label", text_json(who->label), "id", who->id, "llm", text_json(who->llm),
                  "source_hash", who->source_hash, "bot", text_json(entry->bot_name), "url",
                  text_json(entry->url), "commit", entry->commit, "problem",
                  text_json(entry->problem), "status", ENTRY_STATUS_NAMES[entry->status], "place",
                  entry->place);
    }
    return array;
}

static json_t *write_ties(const Event *event) {
    json_t *array = json_array();
    for (guint i = 0; i < event->ties->len; i++) {
        const Tie *tie = event_tie(event, i);
        json_array_append_new(
            array, with_record(json_pack("{si si si si ss}", "round", tie->round, "first",
                                         tie->sides[0], "second", tie->sides[1], "winner",
                                         tie->winner, "decided_by", DECIDER_NAMES[tie->decided_by]),
                               &tie->record));
    }
    return array;
}

char *event_report_text(const Event *event) {
    json_t *standings = json_array(), *table = json_array();
    for (guint i = 0; i < event->standings->len; i++)
        json_array_append_new(standings, write_standing(standing_at(event->standings, i)));
    for (guint row = 0; row < event->cross_table.size; row++) {
        json_t *cells = json_array();
        for (guint column = 0; column < event->cross_table.size; column++) {
            const Record *record = cross_table_cell(&event->cross_table, row, column);
            json_array_append_new(cells, record_matches(record) ? with_record(json_object(), record)
                                                                : json_null());
        }
        json_array_append_new(table, cells);
    }
    g_autoptr(json_t) report =
        json_pack("{so sI si so so ss so so}", "rules", rules_to_json(&event->rules), "first_seed",
                  (json_int_t)event->first_seed, "seeds", event->seeds, "standings", standings,
                  "cross_table", table, "format", EVENT_FORMAT_NAMES[event->format], "entrants",
                  write_entries(event->entries), "ties", write_ties(event));
    return json_dumps(report, JSON_COMPACT);
}

static Record read_record(const json_t *object) {
    return (Record){.wins = member_integer(object, "wins"),
                    .draws = member_integer(object, "draws"),
                    .losses = member_integer(object, "losses"),
                    .hp_margin = member_number(object, "hp_margin")};
}

static char *copy_text(const json_t *object, const char *key) {
    return g_strdup(member_text(object, key) ? member_text(object, key) : "");
}

static Standing read_standing(const json_t *object) {
    return (Standing){.who = {.id = g_strdup(member_text(object, "id")),
                              .name = copy_text(object, "name"),
                              .label = copy_text(object, "label"),
                              .llm = copy_text(object, "llm"),
                              .source_hash = copy_text(object, "source_hash")},
                      .rating = member_number(object, "rating"),
                      .low = member_number(object, "low"),
                      .high = member_number(object, "high"),
                      .record = read_record(object),
                      .rank = (int)member_integer(object, "rank"),
                      .provisional = json_is_true(json_object_get(object, "provisional")),
                      .tied = json_is_true(json_object_get(object, "tied"))};
}

static char *copy_or_null(const json_t *object, const char *key) {
    return g_strdup(member_text(object, key));
}

static void read_entry(const json_t *object, Entry *entry) {
    int status = text_index(member_text(object, "status"), ENTRY_STATUS_NAMES, ENTRY_STATUSES);
    entry->who = (Identity){.id = copy_or_null(object, "id"),
                            .name = copy_text(object, "name"),
                            .label = copy_text(object, "label"),
                            .llm = copy_text(object, "llm"),
                            .source_hash = copy_or_null(object, "source_hash")};
    entry->bot_name = copy_or_null(object, "bot");
    entry->url = copy_or_null(object, "url");
    entry->commit = copy_or_null(object, "commit");
    entry->problem = copy_or_null(object, "problem");
    entry->status = status < 0 || !entry->who.source_hash ? ENTRY_FAILED : (EntryStatus)status;
    entry->place = (int)member_integer(object, "place");
}

/* Reads the report's entries. If the report has no list of entries, they are built from its
 * standings, which list only the entrants who played. */
static void read_entries(const json_t *array, Event *event) {
    event->entries = entries_new();
    for (size_t i = 0; i < json_array_size(array); i++)
        read_entry(json_array_get(array, i), entries_add(event->entries));
    for (guint i = 0; !array && i < event->standings->len; i++) {
        const Standing *standing = standing_at(event->standings, i);
        *entries_add(event->entries) = (Entry){.who = identity_copy(&standing->who),
                                               .bot_name = g_strdup(standing->who.name),
                                               .status = ENTRY_PLAYED,
                                               .place = standing->rank};
    }
    event_index(event);
    for (int i = 0; i < event->entrants; i++) {
        const Entry *entry = entry_at(event->entries, i);
        if (entry->standing != NOBODY && entry->twin != NOBODY && entry->twin < i)
            identities_add(&standing_at(event->standings, (guint)entry->standing)->twins,
                           identity_copy(&entry->who));
    }
}

static bool is_player(const Event *event, int index) {
    return index >= 0 && index < event->entrants &&
           entry_at(event->entries, index)->standing != NOBODY;
}

static bool read_ties(const json_t *array, Event *event, GError **error) {
    event->ties = g_array_new(FALSE, FALSE, sizeof(Tie));
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        int decider = text_index(member_text(object, "decided_by"), DECIDER_NAMES, DECIDERS);
        Tie tie = {
            .round = (int)member_integer(object, "round"),
            .sides = {(int)member_integer(object, "first"), (int)member_integer(object, "second")},
            .record = read_record(object),
            .winner = member_integer(object, "winner") == 1,
            .decided_by = (Decider)decider};
        bool is_bye = decider == BY_BYE && tie.sides[1] == NOBODY && tie.winner == 0;
        if (decider < 0 || tie.round < 1 || !is_player(event, tie.sides[0]) ||
            !(is_bye || is_player(event, tie.sides[1])))
            return fail(error, FAILURE_INPUT, "its bracket has an invalid pairing");
        g_array_append_val(event->ties, tie);
    }
    if (event_champion(event))
        event_rank_by_ties(event);
    return true;
}

bool event_report_parse(const char *text, Event *event, GError **error) {
    g_autoptr(json_t) report = json_loads(text, 0, NULL);
    const json_t *standings = json_object_get(report, "standings"),
                 *table = json_object_get(report, "cross_table");
    event->first_seed = member_integer(report, "first_seed");
    event->seeds = (int)member_integer(report, "seeds");
    event->standings = standings_new();
    for (size_t i = 0; i < json_array_size(standings); i++) {
        Standing standing = read_standing(json_array_get(standings, i));
        g_array_append_val(event->standings, standing);
    }
    event->cross_table =
        cross_table_new((guint)MIN(json_array_size(table), json_array_size(standings)));
    for (guint row = 0; row < event->cross_table.size; row++)
        for (guint column = 0; column < event->cross_table.size; column++)
            *cross_table_cell(&event->cross_table, row, column) =
                read_record(json_array_get(json_array_get(table, row), column));
    read_entries(json_object_get(report, "entrants"), event);
    return (read_ties(json_object_get(report, "ties"), event, error) &&
            rules_from_json(json_object_get(report, "rules"), &event->rules, error)) ||
           fail_within(error, "the saved event '%s' is damaged: ", event->name);
}
