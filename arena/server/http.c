#include "http.h"

#include "addresses.h"
#include "routes.h"
#include "support/print.h"
#include "support/text.h"

#include <arpa/inet.h>
#include <string.h>

typedef struct MHD_Connection Connection;

typedef struct {
    GString *body;
    gsize size; /* the bytes received so far, including any beyond `most` */
    gsize most;
} Upload;

/* Beyond MOST_CONNECTIONS, this many more connections are accepted, only to reply with 503. */
enum { SPARE_CONNECTIONS = 64 };

static const char *header(Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result find_forwarded(void *found, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    /* Our proxy adds the last entry. The earlier entries come from the client and are untrusted. */
    if (value && g_ascii_strcasecmp(name, "X-Forwarded-For") == 0)
        *(const char **)found = strrchr(value, ',') ? strrchr(value, ',') + 1 : value;
    return MHD_YES;
}

/* Warns, once, that X-Forwarded-For is being ignored. Any client can forge that header, so it is
 * trusted only if the operator gives --behind-proxy. */
static void explain_ignored_proxy(void) {
    static int explained;
    if (g_atomic_int_compare_and_exchange(&explained, false, true))
        warning("a request came with X-Forwarded-For, which is ignored. If a proxy sent it, give "
                "--behind-proxy: until then all of its visitors count as one address, and share "
                "its limits");
}

static char *client_address(const Server *server, Connection *connection) {
    const void *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    const char *forwarded = NULL;
    char text[INET6_ADDRSTRLEN] = "";
    if (server->settings->behind_proxy)
        MHD_get_connection_values(connection, MHD_HEADER_KIND, find_forwarded, &forwarded);
    else if (header(connection, "X-Forwarded-For"))
        explain_ignored_proxy();
    if (forwarded)
        g_strlcpy(text, forwarded + strspn(forwarded, " "), sizeof text);
    else if (((const struct sockaddr *)peer)->sa_family == AF_INET6)
        inet_ntop(AF_INET6, &((const struct sockaddr_in6 *)peer)->sin6_addr, text, sizeof text);
    else
        inet_ntop(AF_INET, &((const struct sockaddr_in *)peer)->sin_addr, text, sizeof text);
    struct in6_addr address;
    if (inet_pton(AF_INET6, text, &address) == 1 && !IN6_IS_ADDR_V4MAPPED(&address)) {
        memset(address.s6_addr + 8, 0, 8); /* keep the /64 prefix: one client may own all of it */
        inet_ntop(AF_INET6, &address, text, sizeof text);
    }
    return address_name(server->secret, text);
}

static char *base_url(const Server *server, Connection *connection) {
    const char *host = header(connection, "Host");
    bool secure = server->settings->behind_proxy &&
                  g_strcmp0(header(connection, "X-Forwarded-Proto"), "https") == 0;
    if (server->settings->base_url)
        return g_strdup(server->settings->base_url);
    if (!host || strlen(host) > 255 ||
        host[strspn(host, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-:[]")])
        return g_strdup("");
    return g_strconcat(secure ? "https://" : "http://", host, NULL);
}

/* Returns false for a cross-site request. A request with neither Sec-Fetch-Site nor Origin does not
 * come from a browser, so it is accepted. */
static bool is_same_origin(const Exchange *exchange, Connection *connection) {
    const char *site = header(connection, "Sec-Fetch-Site"), *origin = header(connection, "Origin"),
               *base = exchange->visitor.visit.base_url;
    if (site && !g_str_equal(site, "same-origin") && !g_str_equal(site, "none"))
        return false;
    const char *host = origin ? strstr(origin, "://") : NULL;
    return !origin ||
           (host && (g_strcmp0(host + 3, header(connection, "Host")) == 0 ||
                     (g_str_has_prefix(base, origin) && strchr("/", base[strlen(origin)]))));
}

/* Returns true if the request was sent to the arena's public URL. Any website may call the MCP
 * endpoint there, since a public arena has no login to abuse. Another Host is not accepted, because
 * it may be a DNS rebinding attack.
 *
 * The exception is a loopback Host behind a proxy, since a proxy may rewrite the Host. It is
 * accepted only with X-Forwarded-For, which the proxy adds, and which a page cannot send to another
 * origin without a preflight. */
static bool is_at_public_address(const Server *server, Connection *connection) {
    static const char LOOPBACK[] = "(?i)^(localhost|127\\.[0-9.]+|\\[::1\\])(:[0-9]+)?\\z";
    const char *url = server->settings->base_url, *host = header(connection, "Host");
    if (!url || !host)
        return false;
    url = strstr(url, "://") + strlen("://");
    g_autofree char *own = g_strndup(url, strcspn(url, "/"));
    return !text_matches(LOOPBACK, own) &&
           (g_ascii_strcasecmp(host, own) == 0 ||
            (server->settings->behind_proxy && header(connection, "X-Forwarded-For") &&
             text_matches(LOOPBACK, host)));
}

static enum MHD_Result add_field(void *fields, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    json_object_set_new(fields, name, text_json(value));
    return MHD_YES;
}

static json_t *read_body(const GString *body, bool *is_form) {
    *is_form = !strchr("{[", body->str[strspn(body->str, " \t\r\n")]);
    if (!*is_form)
        return json_loadb(body->str, body->len, JSON_REJECT_DUPLICATES, NULL);
    g_autoptr(GHashTable) pairs =
        g_uri_parse_params(body->str, (gssize)body->len, "&", G_URI_PARAMS_WWW_FORM, NULL);
    if (!pairs)
        return NULL;
    json_t *fields = json_object();
    GHashTableIter each;
    void *name, *value;
    for (g_hash_table_iter_init(&each, pairs); g_hash_table_iter_next(&each, &name, &value);)
        add_field(fields, MHD_POSTDATA_KIND, name, value);
    return fields;
}

static void route(Exchange *exchange, Connection *connection, const char *method,
                  const GString *body) {
    bool post = g_str_equal(method, "POST"), is_form = false;
    g_autoptr(json_t) fields = post ? read_body(body, &is_form) : json_object();
    exchange->visitor.visit.fields = fields;
    exchange->visitor.entry_code = visit_field(&exchange->visitor.visit, "entry_code");
    exchange->body_size = body->len;
    exchange->from_browser &= !post || is_form;
    const Route *found = route_find(method, exchange->path);
    exchange->is_open_to_all_sites =
        found && found->is_mcp && is_at_public_address(exchange->visitor.server, connection);
    if (!found) {
        refuse(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET, HEAD and POST are taken.");
    } else if (post && !exchange->is_open_to_all_sites && !is_same_origin(exchange, connection)) {
        refuse(exchange, MHD_HTTP_FORBIDDEN, "A POST from another site is refused.");
    } else if (post && !json_is_object(fields) && !found->is_mcp) {
        refuse(exchange, MHD_HTTP_BAD_REQUEST,
               "The body is neither a JSON object nor a form, in UTF-8.");
    } else {
        if (!post)
            MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_field, fields);
        route_answer(found, exchange);
    }
}

static void release_body(void *body) {
    g_bytes_unref(body);
}

static enum MHD_Result send_reply(const Exchange *exchange, Connection *connection, bool closing) {
    gsize size;
    const void *data = g_bytes_get_data(exchange->body, &size);
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        size, (void *)data, release_body, exchange->body);
    g_autofree char *retry =
        exchange->retry_seconds ? g_strdup_printf("%d", exchange->retry_seconds) : NULL;
    const char *allowed = exchange->allowed ? exchange->allowed : "GET, HEAD, POST";
    bool is_open = exchange->is_open_to_all_sites;
    const char *const headers[][2] = {
        {"Access-Control-Allow-Origin", is_open ? "*" : NULL},
        {"Access-Control-Allow-Methods", is_open ? "POST" : NULL},
        {"Access-Control-Allow-Headers",
         is_open
             ? "Accept, Authorization, Content-Type, MCP-Protocol-Version, Mcp-Method, Mcp-Name, *"
             : NULL},
        {"Content-Type", exchange->type},
        {"Content-Security-Policy",
         exchange->policy ? exchange->policy : CONTENT_POLICY "; frame-ancestors 'self'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", exchange->caching ? exchange->caching : "no-cache"},
        {"Content-Disposition", *exchange->disposition ? exchange->disposition : NULL},
        {"Location", exchange->location},
        {"Retry-After", retry},
        {"Allow", exchange->status == MHD_HTTP_METHOD_NOT_ALLOWED ? allowed : NULL},
        {"Connection", closing ? "close" : NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        if (headers[i][1])
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result queued = MHD_queue_response(connection, exchange->status, response);
    MHD_destroy_response(response);
    return queued;
}

/* Returns the path without a leading or trailing slash. */
static char *path_of(const char *url) {
    char *path = g_strdup(url + (*url == '/'));
    if (g_str_has_suffix(path, "/"))
        path[strlen(path) - 1] = '\0';
    return path;
}

static gsize most_body_bytes(const char *url) {
    g_autofree char *path = path_of(url);
    return route_find("POST", path)->takes_code ? MOST_TRY_BODY_BYTES : MOST_BODY_BYTES;
}

static Visit visit_of(const Server *server, const char *base_url) {
    const ServerSettings *settings = server->settings;
    return (Visit){.base_url = base_url,
                   .public_url = server->settings->base_url,
                   .brand = *settings->brand,
                   .closed = !settings->takes_repositories,
                   .takes_pastes = settings->takes_pastes,
                   .asks_entry_code = settings->entry_code != NULL,
                   .hosts = server->hosts,
                   .consent_host = settings->consent_host,
                   .past = server->past,

                   .try_mode = settings->try_mode,
                   .try_seconds = settings->try_limits.seconds};
}

/* Handles a request and sends the reply. `body` is NULL if the request's body was too large. */
static enum MHD_Result answer(Server *server, Connection *connection, const char *url,
                              const char *method, const GString *body) {
    const char *accepted = header(connection, "Accept");
    g_autofree char *address = client_address(server, connection);
    g_autofree char *base = base_url(server, connection);
    g_autofree char *path = path_of(url);
    Exchange exchange = {
        .visitor = {.server = server, .visit = visit_of(server, base), .address = address},
        .path = path,
        .connection = connection,
        .ends_in_slash = *path && g_str_has_suffix(url, "/"),
        .from_browser = accepted && strstr(accepted, "text/html")};
    bool crowded = g_atomic_int_get(&server->connections) > MOST_CONNECTIONS, large = !body;
    if (crowded) {
        exchange.retry_seconds = IDLE_SECONDS;
        refuse(&exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
               "The arena has its limit of %d connections.", MOST_CONNECTIONS);
    } else if (large) {
        refuse_as_large(&exchange, most_body_bytes(url) > MOST_BODY_BYTES);
    } else {
        route(&exchange, connection, method, body);
    }
    enum MHD_Result sent = send_reply(&exchange, connection, crowded || large);
    g_free(exchange.location);
    return sent;
}

/* libmicrohttpd calls this for the headers, for each part of the body, and once more at the end. A
 * reply can be sent only on the first or the last call. So an oversized body is read to its end
 * before it is refused, unless it exceeds MOST_BYTES_READ. */
static enum MHD_Result handle(void *server, Connection *connection, const char *url,
                              const char *method, const char *version, const char *part,
                              size_t *part_size, void **state) {
    enum { MOST_BYTES_READ = 4 << 20 };
    Upload *upload = *state;
    if (!upload) {
        const char *length = header(connection, "Content-Length");
        *state = g_memdup2(
            &(Upload){.body = g_string_new(NULL), .size = 0, .most = most_body_bytes(url)},
            sizeof(Upload));
        return length && g_ascii_strtoull(length, NULL, 10) > MOST_BYTES_READ
                   ? answer(server, connection, url, method, NULL)
                   : MHD_YES;
    }
    if (*part_size == 0)
        return answer(server, connection, url, method,
                      upload->size > upload->most ? NULL : upload->body);
    upload->size += *part_size;
    if (upload->size <= upload->most)
        g_string_append_len(upload->body, part, (gssize)*part_size);
    *part_size = 0;
    return upload->size <= MOST_BYTES_READ ? MHD_YES : MHD_NO;
}

static void finish_request(void *unused, Connection *connection, void **state,
                           enum MHD_RequestTerminationCode code) {
    Upload *upload = g_steal_pointer(state);
    if (upload)
        g_string_free(upload->body, TRUE);
    g_free(upload);
}

static void count_connection(void *server, Connection *connection, void **state,
                             enum MHD_ConnectionNotificationCode code) {
    g_atomic_int_add(&((Server *)server)->connections,
                     code == MHD_CONNECTION_NOTIFY_STARTED ? 1 : -1);
}

struct MHD_Daemon *http_start(Server *server, int listener) {
    return MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD |
                                MHD_USE_POLL | MHD_USE_ITC,
                            0, NULL, NULL, handle, server, MHD_OPTION_LISTEN_SOCKET, listener,
                            MHD_OPTION_CONNECTION_LIMIT,
                            (unsigned)(MOST_CONNECTIONS + SPARE_CONNECTIONS),
                            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
                            MHD_OPTION_NOTIFY_COMPLETED, finish_request, NULL,
                            MHD_OPTION_NOTIFY_CONNECTION, count_connection, server, MHD_OPTION_END);
}
