#include "contest/rivals.h"

#include "contest/standings.h"
#include "engine/start.h"
#include "play/tier.h"

/* Two bots that both need opponents are paired in the first pass only if their ranks differ by at
 * most CLOSE_PLACES times the number of opponents that each bot should get. */
enum { CLOSE_PLACES = 3 };

typedef struct {
    Contest *contest;
    guint count;
    guint *degrees;
    GArray *order; /* the indexes of the entrants that take part */
} Matchmaking;

static void matchmaking_clear(Matchmaking *field) {
    g_free(field->degrees);
    g_array_unref(field->order);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matchmaking, matchmaking_clear)

static int compare_hashes(const void *a, const void *b, void *contest) {
    return g_strcmp0(contest_entrant(contest, *(const guint *)a)->who.source_hash,
                     contest_entrant(contest, *(const guint *)b)->who.source_hash);
}

static int compare_ratings(const void *a, const void *b, void *ratings) {
    int first = (int)((Rating *)ratings)[*(const guint *)a].rating,
        second = (int)((Rating *)ratings)[*(const guint *)b].rating;
    return second - first;
}

/* Orders the entrants by source hash, which is as good as a shuffle and is the same on every
 * run. */
static Matchmaking matchmaking_begin(Contest *contest, int tier) {
    Matchmaking field = {.contest = contest,
                         .count = 0,
                         .degrees = g_new0(guint, contest->entrants->len + 1),
                         .order = g_array_new(FALSE, FALSE, sizeof(guint))};
    for (guint i = 0; i < contest->pairings->len; i++) {
        field.degrees[contest_pairing(contest, i)->low]++;
        field.degrees[contest_pairing(contest, i)->high]++;
    }
    for (guint i = 0; i < contest->entrants->len; i++)
        if (contest_entrant(contest, i)->tier <= tier)
            g_array_append_val(field.order, i);
    field.count = field.order->len;
    g_array_sort_with_data(field.order, compare_hashes, contest);
    return field;
}

static guint entrant_at(const Matchmaking *field, guint place) {
    return g_array_index(field->order, guint, place);
}

static guint degree_at(const Matchmaking *field, guint place) {
    return field->degrees[entrant_at(field, place)];
}

static void pair_places(Matchmaking *field, guint one, guint other) {
    guint a = entrant_at(field, one), b = entrant_at(field, other);
    if (!contest_may_pair(field->contest, a, b) || contest_has_paired(field->contest, a, b))
        return;
    contest_pair(field->contest, a, b);
    field->degrees[a]++;
    field->degrees[b]++;
}

static guint root_of(guint *parents, guint member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

/* Adds pairings to connect groups of bots that have no pairing between them, because ratings from
 * separate groups cannot be compared. Retiring a bot can leave such groups. */
static void join_islands(Matchmaking *field) {
    g_autofree guint *parents = g_new0(guint, field->count + 1);
    for (guint i = 0; i < field->count; i++)
        parents[i] = i;
    for (guint i = 0; i < field->contest->pairings->len; i++) {
        const Pairing *pairing = contest_pairing(field->contest, i);
        guint low = root_of(parents, pairing->low), high = root_of(parents, pairing->high);
        parents[low] = high;
    }
    for (guint place = 1; place < field->count; place++) {
        guint earlier = place - 1;
        while (earlier > 0 && !contest_may_pair(field->contest, entrant_at(field, earlier),
                                                entrant_at(field, place)))
            earlier--;
        guint before = root_of(parents, entrant_at(field, earlier)),
              here = root_of(parents, entrant_at(field, place));
        if (before != here)
            pair_places(field, earlier, place);
        if (contest_has_paired(field->contest, entrant_at(field, earlier),
                               entrant_at(field, place)))
            parents[before] = here;
    }
}

void rivals_pair_widely(Contest *contest, guint opponents) {
    g_auto(Matchmaking) field = matchmaking_begin(contest, SLOWEST_TIER);
    g_autofree guint *had = g_memdup2(field.degrees, (field.count + 1) * sizeof *had);
    uint64_t random = 0;
    /* Each round arranges the bots in a ring and pairs those that are `stride` places apart. This
     * gives two opponents to each bot that had none before this call. */
    for (guint round = 0; field.count > 1 && round < MAX(opponents / 4, 1); round++) {
        guint stride = round == 0 ? 1 : 1 + (guint)(splitmix64(&random) % (field.count / 2));
        for (guint place = 0; place < field.count; place++) {
            guint other = (place + stride) % field.count;
            if (MIN(had[entrant_at(&field, place)], had[entrant_at(&field, other)]) == 0)
                pair_places(&field, place, other);
        }
    }
    join_islands(&field);
}

static bool anyone_is_short(const Matchmaking *field, guint opponents) {
    for (guint place = 0; place < field->count; place++)
        if (degree_at(field, place) < opponents)
            return true;
    return false;
}

void rivals_pair_closely(Contest *contest, guint opponents, int tier) {
    g_auto(Matchmaking) field = matchmaking_begin(contest, tier);
    if (2 * field.count <= contest->entrants->len || !anyone_is_short(&field, opponents))
        return;
    g_autofree Rating *ratings = standings_ratings(contest);
    g_array_sort_with_data(field.order, compare_ratings, ratings);
    for (guint gap = 1; gap <= CLOSE_PLACES * opponents; gap++)
        for (guint place = 0; place + gap < field.count; place++)
            if (degree_at(&field, place) < opponents && degree_at(&field, place + gap) < opponents)
                pair_places(&field, place, place + gap);
    /* A bot that still needs opponents is paired with its nearest neighbours, even if they already
     * have enough. */
    for (guint place = 0; place < field.count; place++)
        for (guint step = 2; step < 2 * field.count && degree_at(&field, place) < opponents;
             step++) {
            guint other = step % 2 ? place - step / 2 : place + step / 2;
            if (other < field.count)
                pair_places(&field, place, other);
        }
}
