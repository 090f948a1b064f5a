#include "model/history.h"

void ranking_free(Ranking *place) {
    g_free(place->bot);
    g_free(place);
}

void move_free(Move *move) {
    g_free(move->bot);
    g_free(move->label);
    g_free(move);
}
