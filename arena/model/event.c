#include "model/event.h"

void event_free(Event *event) {
    g_free(event->name);
    g_clear_pointer(&event->standings, g_array_unref);
    cross_table_clear(&event->cross_table);
    g_free(event);
}
