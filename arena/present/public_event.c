#include "present/public.h"

#include "replay/rules_json.h"

json_t *public_event_json(const Event *event) {
    json_t *shown = json_object();
    json_object_set_new(shown, "id", json_integer(event->id));
    json_object_set_new(shown, "name", text_json(event->name));
    json_object_set_new(shown, "format", json_string(EVENT_FORMAT_NAMES[event->format]));
    json_object_set_new(shown, "played_at", time_json(event->played_at));
    json_object_set_new(shown, "entrant_count", json_integer(event->entrants));
    return shown;
}

static json_t *entry_json(const Event *event, int index) {
    const Entry *entry = entry_at(event->entries, index);
    json_t *shown = json_object();
    json_object_set_new(shown, "number", json_integer(index + 1));
    json_object_set_new(shown, "label", text_json(entry->who.label));
    json_object_set_new(shown, "llm", text_json(entry->who.llm));
    json_object_set_new(shown, "url", text_json(entry->url));
    json_object_set_new(shown, "commit", text_json(entry->commit));
    json_object_set_new(shown, "status", json_string(ENTRY_STATUS_NAMES[entry->status]));
    json_object_set_new(shown, "problem", text_json(entry->problem));
    json_object_set_new(shown, "place", entry->place ? json_integer(entry->place) : json_null());
    return shown;
}

json_t *public_results_json(const Event *event) {
    json_t *shown = public_event_json(event), *entrants = json_array(), *standings = json_array();
    for (int i = 0; i < event->entrants; i++)
        json_array_append_new(entrants, entry_json(event, i));
    for (guint i = 0; i < event->standings->len; i++)
        json_array_append_new(standings,
                              standing_json(standing_at(event->standings, i), FOR_PUBLIC));
    json_object_set_new(shown, "rules", rules_to_json(&event->rules));
    json_object_set_new(shown, "first_seed", json_integer(event->first_seed));
    json_object_set_new(shown, "seeds", json_integer(event->seeds));
    json_object_set_new(shown, "entrants", entrants);
    json_object_set_new(shown, "standings", standings);
    return shown;
}
