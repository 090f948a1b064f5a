#include "play/speed.h"

#include <sched.h>

/* Together, the slower matches on a core get a twentieth of it. Priorities would not do: the kernel
 * shares a core equally between sessions, and each sandbox is one. */
enum { REST_FACTOR = 19 };

/* For the whole process, as the cores are. */
static int under_way[CPU_SETSIZE][SPEED_TIERS];

int speed_tier(gint64 own_us) {
    static const gint64 most_us[SLOWEST_CLASS] = {250000, 1500000, 9000000};
    int speed = 0;
    while (speed < SLOWEST_CLASS && own_us > most_us[speed])
        speed++;
    return speed;
}

void speed_count(int core, int speed, int change) {
    g_atomic_int_add(&under_way[core][speed], change);
}

gint64 speed_rest_us(int core, int speed, gint64 cpu_us) {
    int quickest = 0, resting = 0;
    while (quickest < speed && g_atomic_int_get(&under_way[core][quickest]) == 0)
        quickest++;
    for (int slower = quickest + 1; quickest < speed && slower < SPEED_TIERS; slower++)
        resting += g_atomic_int_get(&under_way[core][slower]);
    return cpu_us * REST_FACTOR * resting;
}
