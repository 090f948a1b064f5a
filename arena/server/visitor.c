#include "visitor.h"

#include "ledger/jobs.h"
#include "support/print.h"
#include "support/stop.h"

/* Limits on how many requests may wait for the writer ledger, and for a job to end. Each waiting
 * request holds a connection, so these limits leave connections free for other requests. */
enum { MOST_WAITING_TO_WRITE = 32, MOST_AWAITING = MOST_CONNECTIONS / 2, LOOK_US = 100000 };

bool turn_away(Visitor *visitor, RefusalKind kind, int retry_seconds, const char *format, ...) {
    visitor->refusal = (Refusal){.kind = kind, .retry_seconds = retry_seconds};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(visitor->refusal.message, sizeof visitor->refusal.message, format, arguments);
    va_end(arguments);
    return false;
}

Refusal refusal_for_host(const GError *error) {
    warning("%s", error->message);
    return (Refusal){.kind = REFUSAL_BUSY,
                     .retry_seconds = WRITE_SECONDS,
                     .message = "The arena has a problem of its own. Try again later."};
}

/* Takes the single connection that writes to the ledger. Returns NULL if too many requests are
 * waiting for it, or after WRITE_SECONDS. The wait is limited because another process may keep the
 * ledger locked indefinitely. */
static Ledger *take_writer(Server *server) {
    Ledger *ledger =
        g_atomic_int_add(&server->waiting_to_write, 1) < MOST_WAITING_TO_WRITE
            ? g_async_queue_timeout_pop(server->writer, (guint64)WRITE_SECONDS * G_USEC_PER_SEC)
            : NULL;
    if (!ledger)
        g_atomic_int_add(&server->waiting_to_write, -1);
    return ledger;
}

bool visitor_borrow(Visitor *visitor, Needs needs) {
    Server *server = visitor->server;
    Visit *visit = &visitor->visit;
    g_autoptr(GError) error = NULL;
    if (needs == NEEDS_NOTHING)
        return true;
    visit->ledger =
        needs == NEEDS_WRITER ? take_writer(server) : g_async_queue_pop(server->readers);
    if (!visit->ledger)
        return turn_away(visitor, REFUSAL_BUSY, WRITE_SECONDS,
                         "The arena is busy. Try again in a moment.");
    visitor->holds = needs;
    if ((visit->board = board_cache_get(server->boards, &visitor->edition, &error)))
        return true;
    visitor_return(visitor);
    visitor->refusal = refusal_for_host(error);
    return false;
}

bool visitor_return(Visitor *visitor) {
    Server *server = visitor->server;
    Visit *visit = &visitor->visit;
    g_autoptr(GError) error = NULL;
    if (visitor->holds == NEEDS_NOTHING)
        return true;
    if (!ledger_ok(visit->ledger, &error))
        visitor->refusal = refusal_for_host(error);
    if (visit->board)
        board_unref((Board *)g_steal_pointer(&visit->board));
    /* Push to the front, so that the connection with the warmest cache is reused first. */
    g_async_queue_push_front(visitor->holds == NEEDS_WRITER ? server->writer : server->readers,
                             g_steal_pointer(&visit->ledger));
    g_atomic_int_add(&server->waiting_to_write, -(visitor->holds == NEEDS_WRITER));
    visitor->holds = NEEDS_NOTHING;
    return !error;
}

static bool is_open(const Server *server, const char *job_id) {
    Ledger *ledger = g_async_queue_pop(server->readers);
    g_autoptr(Job) job = ledger_find_job(ledger, job_id);
    bool is_read = ledger_ok(ledger, NULL);
    g_async_queue_push_front(server->readers, ledger);
    return is_read && job && job_is_open(job);
}

bool visitor_await(Visitor *visitor, const char *job_id) {
    Server *server = visitor->server;
    gint64 end = g_get_monotonic_time() + (gint64)WAIT_SECONDS * G_USEC_PER_SEC;
    if (!visitor_return(visitor))
        return false;
    if (g_atomic_int_add(&server->awaiting, 1) < MOST_AWAITING)
        while (g_get_monotonic_time() < end && !stop_requested() && is_open(server, job_id))
            g_usleep(LOOK_US);
    g_atomic_int_add(&server->awaiting, -1);
    return visitor_borrow(visitor, NEEDS_READER);
}
