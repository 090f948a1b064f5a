#include "ladder/rivals.h"

#include "engine/start.h"
#include "ladder/standings.h"

/* How many places away, for each opponent wanted, a bot that still has room counts as close. */
enum { CLOSE_PLACES = 3 };

typedef struct {
    Contest *contest;
    guint count;
    guint *degrees;
    GArray *order; /* of the entrants who take part */
} Draw;

static void draw_clear(Draw *draw) {
    g_free(draw->degrees);
    g_array_unref(draw->order);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draw, draw_clear)

static int compare_hashes(const void *a, const void *b, void *contest) {
    return g_strcmp0(row_text(contest_entrant(contest, *(const guint *)a)->row, "source_hash"),
                     row_text(contest_entrant(contest, *(const guint *)b)->row, "source_hash"));
}

static int compare_ratings(const void *a, const void *b, void *ratings) {
    int first = (int)((Rating *)ratings)[*(const guint *)a].rating,
        second = (int)((Rating *)ratings)[*(const guint *)b].rating;
    return second - first;
}

/* In order of source hash, which is as good as a shuffle and the same on every run. */
static Draw draw_begin(Contest *contest, int speed) {
    Draw draw = {contest, 0, g_new0(guint, contest->entrants->len + 1),
                 g_array_new(FALSE, FALSE, sizeof(guint))};
    for (guint i = 0; i < contest->pairings->len; i++) {
        draw.degrees[contest_pairing(contest, i)->low]++;
        draw.degrees[contest_pairing(contest, i)->high]++;
    }
    for (guint i = 0; i < contest->entrants->len; i++)
        if (contest_entrant(contest, i)->speed <= speed)
            g_array_append_val(draw.order, i);
    draw.count = draw.order->len;
    g_array_sort_with_data(draw.order, compare_hashes, contest);
    return draw;
}

static guint entrant_at(const Draw *draw, guint place) {
    return g_array_index(draw->order, guint, place);
}

static guint degree_at(const Draw *draw, guint place) {
    return draw->degrees[entrant_at(draw, place)];
}

static void pair_places(Draw *draw, guint one, guint other) {
    guint a = entrant_at(draw, one), b = entrant_at(draw, other);
    if (a == b || contest_has_paired(draw->contest, a, b))
        return;
    contest_pair(draw->contest, a, b);
    draw->degrees[a]++;
    draw->degrees[b]++;
}

static guint root_of(guint *parents, guint member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

/* Retiring a bot can cut a field in two, and ratings across the cut would mean nothing. */
static void join_islands(Draw *draw) {
    g_autofree guint *parents = g_new0(guint, draw->count + 1);
    for (guint i = 0; i < draw->count; i++)
        parents[i] = i;
    for (guint i = 0; i < draw->contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(draw->contest, i);
        guint low = root_of(parents, pairing->low), high = root_of(parents, pairing->high);
        parents[low] = high;
    }
    for (guint place = 1; place < draw->count; place++) {
        guint before = root_of(parents, entrant_at(draw, place - 1)),
              here = root_of(parents, entrant_at(draw, place));
        if (before != here)
            pair_places(draw, place - 1, place);
        parents[before] = here;
    }
}

void rivals_pair_widely(Contest *contest, guint opponents) {
    g_auto(Draw) draw = draw_begin(contest, SLOWEST_CLASS);
    g_autofree guint *had = g_memdup2(draw.degrees, (draw.count + 1) * sizeof *had);
    uint64_t random = 0;
    /* Each round is a ring with a stride of its own, and gives each new bot two opponents. */
    for (guint round = 0; draw.count > 1 && round < MAX(opponents / 4, 1); round++) {
        guint stride = round == 0 ? 1 : 1 + (guint)(splitmix64(&random) % (draw.count / 2));
        for (guint place = 0; place < draw.count; place++) {
            guint other = (place + stride) % draw.count;
            if (MIN(had[entrant_at(&draw, place)], had[entrant_at(&draw, other)]) == 0)
                pair_places(&draw, place, other);
        }
    }
    join_islands(&draw);
}

static bool anyone_is_short(const Draw *draw, guint opponents) {
    for (guint place = 0; place < draw->count; place++)
        if (degree_at(draw, place) < opponents)
            return true;
    return false;
}

void rivals_pair_closely(Contest *contest, guint opponents, int speed) {
    g_auto(Draw) draw = draw_begin(contest, speed);
    if (2 * draw.count <= contest->entrants->len || !anyone_is_short(&draw, opponents))
        return;
    g_autofree Rating *ratings = standings_ratings(contest);
    g_array_sort_with_data(draw.order, compare_ratings, ratings);
    for (guint gap = 1; gap <= CLOSE_PLACES * opponents; gap++)
        for (guint place = 0; place + gap < draw.count; place++)
            if (degree_at(&draw, place) < opponents && degree_at(&draw, place + gap) < opponents)
                pair_places(&draw, place, place + gap);
    /* Whoever is still short takes its nearest neighbours, though they have their share. */
    for (guint place = 0; place < draw.count; place++)
        for (guint step = 2; step < 2 * draw.count && degree_at(&draw, place) < opponents; step++) {
            guint other = step % 2 ? place - step / 2 : place + step / 2;
            if (other < draw.count)
                pair_places(&draw, place, other);
        }
}
