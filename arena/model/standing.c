#include "model/standing.h"

#include <math.h>

static void clear_standing(void *data) {
    Standing *standing = data;
    identity_clear(&standing->who);
    g_clear_pointer(&standing->twins, g_array_unref);
}

GArray *standings_new(void) {
    GArray *standings = g_array_new(FALSE, FALSE, sizeof(Standing));
    g_array_set_clear_func(standings, clear_standing);
    return standings;
}

CrossTable cross_table_new(guint size) {
    return (CrossTable){.size = size, .cells = g_new0(Record, (gsize)size * size)};
}

void cross_table_clear(CrossTable *table) {
    g_clear_pointer(&table->cells, g_free);
}

int rating_points(double rating) {
    return (int)lrint(rating);
}
