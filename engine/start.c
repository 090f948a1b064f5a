#include "engine/start.h"
#include "engine/hill.h"

/* Starting positions are chosen in an arena of size DRAWN_SIZE, then scaled to the real arena. */
static const double DRAWN_SIZE = 100, MARGIN = 10, LEAST_GAP = 40;

uint64_t splitmix64(uint64_t *state) {
    uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}

double splitmix64_unit(uint64_t *state) {
    return (double)(splitmix64(state) >> 11) * 0x1p-53;
}

static void draw_places(uint64_t state, Vector places[SIDES]) {
    do {
        for (int side = 0; side < SIDES; side++) {
            places[side].x = MARGIN + (DRAWN_SIZE - 2 * MARGIN) * splitmix64_unit(&state);
            places[side].y = MARGIN + (DRAWN_SIZE - 2 * MARGIN) * splitmix64_unit(&state);
        }
    } while (vector_distance(places[0], places[1]) < LEAST_GAP);
}

World start_from_seed(const Rules *rules, int64_t seed) {
    World world = {0};
    Vector places[SIDES] = {{10, 50}, {90, 50}};
    if (seed != 0)
        draw_places((uint64_t)seed, places);
    for (int side = 0; side < SIDES; side++)
        world.fighters[side] = (Fighter){
            .position = vector_scale(places[side], rules->arena_size / DRAWN_SIZE),
            .facing = vector_direction(vector_subtract(places[1 - side], places[side])),
            .hp = rules->starting_hp,
            .uses = rules->ranged_uses,
        };
    if (rules->revision >= 2)
        hill_begin(rules, &world);
    return world;
}
