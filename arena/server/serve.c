#include "server/serve.h"

#include "dispatcher.h"
#include "http.h"
#include "ledger/open.h"
#include "support/files.h"
#include "support/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>

enum { READERS = 12, PAGE_CACHE_MIB = 16, FILE_CACHE_MIB = 64 };

static int bind_to(const struct addrinfo *address) {
    Descriptor listener = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, address->ai_addr, address->ai_addrlen) != 0 ||
        listen(listener, SOMAXCONN) != 0)
        descriptor_close(&listener);
    return listener;
}

static int listen_at(const char *place, char **url, GError **error) {
    const char *colon = strrchr(place, ':');
    g_autofree char *host =
        colon && colon > place ? g_strndup(place, (gsize)(colon - place)) : g_strdup("127.0.0.1");
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(host), "[]", ' '));
    const char *port = colon ? colon + 1 : place;
    struct addrinfo *found;
    if (!g_ascii_string_to_unsigned(port, 10, 0, 65535, NULL, NULL) ||
        getaddrinfo(bare, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) != 0) {
        failure_set(error, FAILURE_USAGE,
                    "--listen takes HOST:PORT, such as 127.0.0.1:8080, not '%s'", place);
        return -1;
    }
    int listener = bind_to(found);
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char chosen[NI_MAXSERV] = "";
    if (listener < 0)
        failure_set_errno(error, FAILURE_HOST, "cannot listen on %s", place);
    else if (getsockname(listener, (void *)&bound, &size) == 0)
        getnameinfo((void *)&bound, size, NULL, 0, chosen, sizeof chosen, NI_NUMERICSERV);
    freeaddrinfo(found);
    *url = g_strdup_printf("http://%s:%s", host, chosen);
    return listener;
}

/* Locks the home against a second server, because two servers would each run every job. */
static int lock_home(const char *home, GError **error) {
    g_autofree char *path = g_build_filename(home, "serve.lock", NULL);
    Descriptor lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) != 0) {
        failure_set(error, FAILURE_HOST, "cannot lock %s: %s", path,
                    lock < 0 ? g_strerror(errno) : "another `botarena serve` is using this home");
        descriptor_close(&lock);
    }
    return lock;
}

static void close_listed(void *ledger) {
    ledger_close(ledger);
}

static GAsyncQueue *open_ledgers(const char *home, int count, GError **error) {
    g_autoptr(GAsyncQueue) ledgers = g_async_queue_new_full(close_listed);
    while (count-- > 0) {
        Ledger *ledger = ledger_open(home, HOME_CHANGE, error);
        if (!ledger)
            return NULL;
        ledger_set_patience(ledger, WRITE_SECONDS * 1000);
        g_async_queue_push(ledgers, ledger);
    }
    return g_steal_pointer(&ledgers);
}

static char *read_secret(GAsyncQueue *ledgers, GError **error) {
    Ledger *ledger = g_async_queue_pop(ledgers);
    char *secret = ledger_secret(ledger);
    ledger_ok(ledger, error);
    g_async_queue_push(ledgers, ledger);
    return secret;
}

static void watch_until_stopped(Server *server) {
    for (gint64 free_at = g_get_monotonic_time(); !stop_requested();
         g_usleep(G_USEC_PER_SEC / 20)) {
        gint64 now = g_get_monotonic_time();
        free_at = home_is_being_written(server->settings->home) ? free_at : now;
        g_atomic_int_set(&server->is_locked_out,
                         now - free_at > (gint64)WRITE_SECONDS * G_USEC_PER_SEC);
    }
}

static bool remember_sandbox(const Server *server, GError **error) {
    Ledger *ledger = g_async_queue_pop(server->writer);
    ledger_begin(ledger);
    ledger_set_server_sandbox(ledger, server->settings->sandbox);
    bool remembered = ledger_commit(ledger, error);
    g_async_queue_push(server->writer, ledger);
    return remembered;
}

/* The choice of sandbox is stored in the ledger only after the dispatcher has shown that it
 * works. */
static bool serve(Server *server, int listener, const char *url, const ServerHooks *hooks,
                  GError **error) {
    server->dispatcher = dispatcher_start(server, error);
    struct MHD_Daemon *daemon =
        server->dispatcher && remember_sandbox(server, error) ? http_start(server, listener) : NULL;
    if (daemon) {
        hooks->announce(hooks->context, url);
        watch_until_stopped(server);
        MHD_stop_daemon(daemon);
    }
    g_clear_pointer(&server->dispatcher, dispatcher_join);
    return daemon || (!*error && fail(error, FAILURE_HOST, "cannot start the web server"));
}

bool server_run(const ServerSettings *settings, const ServerHooks *hooks, GError **error) {
    g_auto(Descriptor) lock = lock_home(settings->home, error);
    g_autofree char *url = NULL;
    int listener = lock < 0 ? -1 : listen_at(settings->listen, &url, error);
    g_autoptr(BoardCache) boards = listener < 0 || !hooks->prepare(hooks->context, error)
                                       ? NULL
                                       : board_cache_new(settings->home, error);
    g_autoptr(GAsyncQueue) readers = boards ? open_ledgers(settings->home, READERS, error) : NULL;
    g_autoptr(GAsyncQueue) writer = readers ? open_ledgers(settings->home, 1, error) : NULL;
    g_autofree char *secret = writer ? read_secret(writer, error) : NULL;
    if (!secret)
        return false;
    g_autofree char *hosts = g_strjoinv(", ", (char **)settings->allowed_hosts);
    g_autoptr(Cache) pages = cache_new((gsize)PAGE_CACHE_MIB << 20);
    g_autoptr(Cache) files = cache_new((gsize)FILE_CACHE_MIB << 20);
    g_autoptr(RateLimit) hourly = rate_limit_new(3600), daily = rate_limit_new(24 * 3600);
    g_autoptr(Eraser) eraser = eraser_start(settings->home);
    g_autoptr(Past) past = past_new();
    signal(SIGPIPE, SIG_IGN);
    return serve(&(Server){.settings = settings,
                           .hosts = hosts,
                           .readers = readers,
                           .writer = writer,
                           .boards = boards,
                           .pages = pages,
                           .files = files,
                           .hourly = hourly,
                           .daily = daily,
                           .past = past,
                           .secret = secret,
                           .eraser = eraser},
                 listener, url, hooks, error);
}
