#include "play/tier.h"

#include <sched.h>

/* A slower match pauses for this many times the CPU time that it uses, so the slower matches on a
 * core together get a twentieth of its time. Process priorities cannot do this, because the kernel
 * shares a core equally between sessions, and each sandbox is its own session. */
enum { REST_FACTOR = 19 };

/* The number of running matches, by core and tier. It is global because all lanes in the process
 * share the cores. */
static int under_way[CPU_SETSIZE][TIER_COUNT];

int tier_of_cost(gint64 own_us) {
    static const gint64 most_us[SLOWEST_TIER] = {250000, 1500000, 9000000};
    int tier = 0;
    while (tier < SLOWEST_TIER && own_us > most_us[tier])
        tier++;
    return tier;
}

void tier_count(int core, int tier, int change) {
    g_atomic_int_add(&under_way[core][tier], change);
}

gint64 tier_rest_us(int core, int tier, gint64 cpu_us) {
    int quickest = 0, resting = 0;
    while (quickest < tier && g_atomic_int_get(&under_way[core][quickest]) == 0)
        quickest++;
    for (int slower = quickest + 1; quickest < tier && slower < TIER_COUNT; slower++)
        resting += g_atomic_int_get(&under_way[core][slower]);
    return cpu_us * REST_FACTOR * resting;
}
