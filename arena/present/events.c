#include "present/events.h"

#include "present/standings.h"
#include "replay/rules_json.h"
#include "support/print.h"
#include "support/terminal.h"

#include <math.h>

static const char *label_of(const Event *event, int entry) {
    return entry == NOBODY ? NULL : entry_at(event->entries, entry)->who.label;
}

static json_t *entry_json(const Event *event, const Entry *entry) {
    const Standing *standing = event_standing(event, entry);
    json_t *object = json_pack(
        "{so so so ss? so ss? ss? ss so so so? so?}", "entrant", text_json(entry->who.label), "bot",
        text_json(entry->bot_name), "llm", text_json(entry->who.llm), "id", entry->who.id, "url",
        text_json(entry->url), "commit", entry->commit, "source_hash", entry->who.source_hash,
        "status", ENTRY_STATUS_NAMES[entry->status], "problem", text_json(entry->problem),
        "same_code_as", text_json(label_of(event, entry->twin)), "rank",
        entry->place ? json_integer(entry->place) : NULL, "rating",
        standing ? json_real(standing->rating) : NULL);
    json_object_update_new(object, record_json(standing ? &standing->record : &(Record){0}));
    return object;
}

static json_t *tie_json(const Event *event, const Tie *tie) {
    json_t *object =
        json_pack("{s[oo] s[io?] so ss}", "entrants", text_json(label_of(event, tie->sides[0])),
                  text_json(label_of(event, tie->sides[1])), "seeding", tie->sides[0] + 1,
                  tie->sides[1] == NOBODY ? NULL : json_integer(tie->sides[1] + 1), "winner",
                  text_json(label_of(event, tie->sides[tie->winner])), "decided_by",
                  DECIDER_NAMES[tie->decided_by]);
    json_object_update_new(object, record_json(&tie->record));
    return object;
}

static json_t *knockout_json(const Event *event) {
    json_t *rounds = json_array(), *ties = NULL;
    for (guint i = 0; i < event->ties->len; i++) {
        const Tie *tie = event_tie(event, i);
        if (i == 0 || tie->round != tie[-1].round) {
            g_autofree char *name = event_round_name(event, tie->round);
            items_add(rounds, "{si ss so}", "round", tie->round, "name", name, "ties",
                      ties = json_array());
        }
        json_array_append_new(ties, tie_json(event, tie));
    }
    const Entry *champion = event_champion(event);
    return json_pack("{so so}", "champion", text_json(champion ? champion->who.label : NULL),
                     "rounds", rounds);
}

static json_t *cross_table_json(const CrossTable *table) {
    json_t *rows = json_array();
    for (guint row = 0; row < table->size; row++) {
        json_t *cells = json_array();
        for (guint column = 0; column < table->size; column++) {
            const Record *record = cross_table_cell(table, row, column);
            json_array_append_new(cells,
                                  record_matches(record) ? record_json(record) : json_null());
        }
        json_array_append_new(rows, cells);
    }
    return rows;
}

json_t *event_json(const Event *event) {
    json_t *entrants = json_array();
    for (int i = 0; i < event->entrants; i++)
        json_array_append_new(entrants, entry_json(event, entry_at(event->entries, i)));
    json_t *object =
        json_pack("{so? ss so sI si so so so}", "event", event->id ? json_integer(event->id) : NULL,
                  "format", EVENT_FORMAT_NAMES[event->format], "rules",
                  rules_to_json(&event->rules), "first_seed", (json_int_t)event->first_seed,
                  "seeds", event->seeds, "standings", standings_json(event->standings),
                  "cross_table", cross_table_json(&event->cross_table), "entrants", entrants);
    if (event->format == EVENT_KNOCKOUT)
        json_object_update_new(object, knockout_json(event));
    return object;
}

static void add_entry(Spreadsheet *sheet, const Event *event, const Entry *entry) {
    spreadsheet_add(sheet, "%.0d", entry->place); /* "%.0d" prints nothing for 0 */
    spreadsheet_add_text(sheet, entry->who.label);
    spreadsheet_add_text(sheet, entry->who.llm);
    spreadsheet_add_id(sheet, entry->who.id);
    spreadsheet_add_result(sheet, event_standing(event, entry));
    spreadsheet_add_text(sheet, entry->who.label);
    spreadsheet_add_text(sheet, entry->url);
    spreadsheet_add_id(sheet, entry->commit);
    spreadsheet_add_text(sheet, ENTRY_STATUS_NAMES[entry->status]);
    spreadsheet_add_text(sheet, entry->problem);
    spreadsheet_add_text(sheet, label_of(event, entry->twin));
    spreadsheet_add_text(sheet, entry->bot_name);
    spreadsheet_add_id(sheet, entry->who.source_hash);
}

void print_event_csv(const Event *event) {
    g_auto(Spreadsheet) sheet = spreadsheet_begin(
        STANDING_COLUMNS ",entrant,url,commit,status,problem,same_code_as,bot,source_hash");
    g_autoptr(GPtrArray) sorted = event_entries_by_place(event);
    for (int i = 0; i < event->entrants; i++)
        add_entry(&sheet, event, entry_at(sorted, i));
    spreadsheet_print(&sheet);
}

char *tie_verdict(const Tie *tie) {
    const Record *record = &tie->record;
    if (tie->decided_by == BY_BYE || tie->decided_by == BY_SAME_CODE)
        return g_strdup(tie->decided_by == BY_BYE ? "a bye" : "the same code, so on starting rank");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d–%d", (int)MAX(record->wins, record->losses),
                    (int)MIN(record->wins, record->losses));
    if (record->draws > 0)
        g_string_append_printf(text, " with %d drawn", (int)record->draws);
    if (tie->decided_by == BY_HP_MARGIN)
        g_string_append_printf(text,
                               fabs(record->hp_margin) < 0.1 ? ", on HP margin (%+.1g)"
                                                             : ", on HP margin (%+.1f)",
                               fabs(record->hp_margin));
    if (tie->decided_by == BY_SEEDING)
        g_string_append(text, " and equal HP, on starting rank");
    return g_string_free(text, FALSE);
}

static void print_bracket(const Event *event) {
    g_autoptr(Table) table = table_new("round\twinner (starting rank)\tloser (starting rank)\thow");
    for (guint i = 0; i < event->ties->len; i++) {
        const Tie *tie = event_tie(event, i);
        g_autofree char *round = event_round_name(event, tie->round);
        g_autofree char *verdict = tie_verdict(tie);
        int winner = tie->sides[tie->winner], loser = tie->sides[1 - tie->winner];
        table_add(table, "%s", i == 0 || tie->round != tie[-1].round ? round : "");
        table_add(table, "%s (%d)", label_of(event, winner), winner + 1);
        table_add(table, loser == NOBODY ? "·" : "%s (%d)", label_of(event, loser), loser + 1);
        table_add(table, "%s", verdict);
    }
    table_print(table);
    puts(TIE_BREAKS);
    if (event_champion(event))
        print_safely(stdout, "\nThe champion is %s.\n", event_champion(event)->who.label);
}

static void print_entered(const Event *event) {
    g_autoptr(Table) table = table_new("entrant\tbot\tmodel\tURL\tcommit\t");
    for (int i = 0; i < event->entrants; i++) {
        const Entry *entry = entry_at(event->entries, i);
        if (entry->status == ENTRY_FAILED)
            continue;
        const char *cells[] = {entry->who.label, entry->bot_name, entry->who.llm, entry->url};
        for (size_t column = 0; column < G_N_ELEMENTS(cells); column++)
            table_add(table, "%s", cells[column] ? cells[column] : "");
        table_add(table, "%.10s", entry->commit ? entry->commit : "");
        bool shared = entry->twin != NOBODY;
        table_add(table, "%s%s", shared ? "same code as " : "",
                  shared ? label_of(event, entry->twin) : "");
    }
    table_print(table);
}

static void print_failed(const Event *event) {
    const char *heading = "\nThese failed:\n";
    for (int i = 0; i < event->entrants; i++) {
        const Entry *entry = entry_at(event->entries, i);
        if (entry->status != ENTRY_FAILED)
            continue;
        print_safely(stdout, "%s  %s: %s\n", heading, entry->who.label, entry->problem);
        heading = "";
    }
}

void print_event(const Event *event) {
    if (event->format == EVENT_ENTRIES) {
        print_entered(event);
    } else if (event->format == EVENT_KNOCKOUT) {
        print_bracket(event);
    } else {
        print_standings(event->standings);
        print_cross_table(event->standings, &event->cross_table);
    }
    print_failed(event);
}
