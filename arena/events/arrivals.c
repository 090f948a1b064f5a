#include "arrivals.h"

#include "support/stop.h"

enum { AT_ONCE = 8 };

static void clear_arrival(void *data) {
    Arrival *arrival = data;
    repo_url_clear(&arrival->repo);
    fetched_clear(&arrival->fetched);
    g_clear_error(&arrival->problem);
}

static void fetch_one(void *data, void *unused) {
    Arrival *arrival = data;
    if (stop_requested())
        failure_set(&arrival->problem, FAILURE_HOST, "it was interrupted");
    else
        fetch_bot(&(FetchRequest){.repo = &arrival->repo, .access = *arrival->access},
                  &arrival->fetched, &arrival->problem);
}

static void ask_for(Arrival *arrival, const Lookup *lookup, GThreadPool *fetchers) {
    const SignUp *sign_up = arrival->sign_up;
    arrival->is_url = sign_up->bot && lookup_is_url(sign_up->bot);
    if (!sign_up->bot)
        failure_set(&arrival->problem, FAILURE_INPUT, "%s", sign_up->problem);
    else if (!arrival->is_url)
        arrival->fetched.bot = lookup_bot(lookup, sign_up->bot, &arrival->problem);
    else if (repo_url_parse_url(sign_up->bot, &arrival->repo, &arrival->problem))
        g_thread_pool_push(fetchers, arrival, NULL);
}

/* Sets `unreachable` on each arrival that failed through a host's fault. A host that never answers
 * is taken for the entrant's typing mistake instead, unless at least half of the URLs name that
 * host. */
static void blame_hosts(GArray *arrivals) {
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    int urls = 0;
    for (guint i = 0; i < arrivals->len; i++) {
        char *host = g_array_index(arrivals, Arrival, i).repo.host;
        urls += host != NULL;
        if (host)
            g_hash_table_insert(
                uses, host, GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(uses, host)) + 1));
    }
    for (guint i = 0; i < arrivals->len; i++) {
        Arrival *arrival = &g_array_index(arrivals, Arrival, i);
        const char *host = arrival->repo.host;
        arrival->unreachable = arrival->problem && failure_of(arrival->problem) == FAILURE_HOST &&
                               (!host || arrival->fetched.host == HOST_BUSY ||
                                2 * GPOINTER_TO_INT(g_hash_table_lookup(uses, host)) >= urls);
    }
}

GArray *arrivals_await(const Lookup *lookup, const GPtrArray *sign_ups) {
    GArray *arrivals = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Arrival)), sign_ups->len);
    g_array_set_clear_func(arrivals, clear_arrival);
    GThreadPool *fetchers = g_thread_pool_new(fetch_one, NULL, AT_ONCE, TRUE, NULL);
    for (guint i = 0; i < arrivals->len && !stop_requested(); i++) {
        Arrival *arrival = &g_array_index(arrivals, Arrival, i);
        *arrival = (Arrival){.sign_up = sign_ups->pdata[i], .access = &lookup->access};
        ask_for(arrival, lookup, fetchers);
    }
    g_thread_pool_free(fetchers, FALSE, TRUE);
    blame_hosts(arrivals);
    return arrivals;
}
