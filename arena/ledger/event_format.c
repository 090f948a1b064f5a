#include "event_format.h"

#include "replay/rules_json.h"

static json_t *with_record(json_t *object, const Record *record) {
    json_object_update_new(object,
                           json_pack("{sI sI sI sf}", "wins", (json_int_t)record->wins, "draws",
                                     (json_int_t)record->draws, "losses",
                                     (json_int_t)record->losses, "hp_margin", record->hp_margin));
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
        json_pack("{so sI si so so}", "rules", rules_to_json(&event->rules), "first_seed",
                  (json_int_t)event->first_seed, "seeds", event->seeds, "standings", standings,
                  "cross_table", table);
    return json_dumps(report, JSON_COMPACT);
}

static Record read_record(const json_t *object) {
    return (Record){member_integer(object, "wins"), member_integer(object, "draws"),
                    member_integer(object, "losses"), member_number(object, "hp_margin")};
}

static char *copy_text(const json_t *object, const char *key) {
    return g_strdup(member_text(object, key) ? member_text(object, key) : "");
}

static Standing read_standing(const json_t *object) {
    return (Standing){.who = {g_strdup(member_text(object, "id")), copy_text(object, "name"),
                              copy_text(object, "label"), copy_text(object, "llm"),
                              copy_text(object, "source_hash")},
                      .rating = member_number(object, "rating"),
                      .low = member_number(object, "low"),
                      .high = member_number(object, "high"),
                      .record = read_record(object),
                      .rank = (int)member_integer(object, "rank"),
                      .provisional = json_is_true(json_object_get(object, "provisional")),
                      .tied = json_is_true(json_object_get(object, "tied"))};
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
    return rules_from_json(json_object_get(report, "rules"), &event->rules, error) ||
           fail_within(error, "the saved event '%s' is damaged: ", event->name);
}
