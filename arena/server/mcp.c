/* The Model Context Protocol endpoint, which sends one JSON reply to each POST. A client of
 * revision 2026-07-28 names the revision in every request. Clients of earlier revisions begin with
 * `initialize`. The server keeps no session for either kind. */
#include "addresses.h"
#include "handlers.h"
#include "mcp_tools.h"
#include "support/text.h"

#include <microhttpd.h>
#include <string.h>

#define MODERN "2026-07-28"
#define META "io.modelcontextprotocol/"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    HEADER_MISMATCH = -32020,
    UNSUPPORTED_VERSION = -32022,
};

enum { CACHE_MS = 3600000 };

/* The earlier protocol revisions that are supported, newest first. 2025-03-26 is left out because
 * it requires support for JSON-RPC batches. */
static const char *const EARLIER[] = {"2025-11-25", "2025-06-18", NULL};

typedef struct {
    Exchange *exchange;
    json_t *id, *params;
    const char *method;
    bool is_modern;
} Call;

static json_t *versions(void) {
    return json_pack("[sss]", MODERN, EARLIER[0], EARLIER[1]);
}

/* Replies with a JSON-RPC error, and always returns false. A client of an earlier protocol revision
 * gets HTTP status 200, because it would not read the error's body otherwise. */
static bool reply_error(const Call *call, int code, const char *message) {
    unsigned status = !call->is_modern && call->method ? MHD_HTTP_OK
                      : code == METHOD_NOT_FOUND       ? MHD_HTTP_NOT_FOUND
                                                       : MHD_HTTP_BAD_REQUEST;
    json_t *error = json_pack("{si ss}", "code", code, "message", message);
    if (code == UNSUPPORTED_VERSION)
        json_object_set_new(
            error, "data",
            json_pack("{so so}", "supported", versions(), "requested",
                      text_json(request_header(call->exchange, "MCP-Protocol-Version"))));
    reply_json(call->exchange, status,
               json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", call->id, "error", error));
    return false;
}

static json_t *server_info(const Call *call) {
    return json_pack("{ss ss ss}", "name", "botarena", "title",
                     brand_name(&call->exchange->visitor.visit.brand), "version", BOTARENA_VERSION);
}

/* Takes ownership of `result`. */
static void reply_result(const Call *call, json_t *result, bool may_be_cached) {
    if (call->is_modern)
        members_add(result, "{ss s{so}}", "resultType", "complete", "_meta", META "serverInfo",
                    server_info(call));
    if (call->is_modern && may_be_cached)
        members_add(result, "{si ss}", "ttlMs", CACHE_MS, "cacheScope", "public");
    reply_json(call->exchange, MHD_HTTP_OK,
               json_pack("{ss sO so}", "jsonrpc", "2.0", "id", call->id, "result", result));
}

/* Returns true if the header's value is `expected`, either plain or encoded as =?base64?...?=. */
static bool header_says(const Call *call, const char *name, const char *expected) {
    const char *header = request_header(call->exchange, name);
    if (!header || !expected)
        return false;
    g_autofree char *value = g_strstrip(g_strdup(header));
    g_autofree char *digits = g_base64_encode((const guchar *)expected, strlen(expected)),
                    *coded = g_strconcat("=?base64?", digits, "?=", NULL);
    return g_str_equal(value, expected) || g_str_equal(value, coded);
}

static bool check_modern(const Call *call) {
    const json_t *meta = json_object_get(call->params, "_meta");
    const char *version = member_text(meta, META "protocolVersion");
    if (!version || !json_is_object(json_object_get(meta, META "clientCapabilities")))
        return reply_error(call, INVALID_PARAMS,
                           "params._meta needs " META "protocolVersion and " META
                           "clientCapabilities.");
    if (!header_says(call, "MCP-Protocol-Version", version))
        return reply_error(call, HEADER_MISMATCH,
                           "The header MCP-Protocol-Version must be the version in params._meta.");
    if (!g_str_equal(version, MODERN))
        return reply_error(call, UNSUPPORTED_VERSION, "Unsupported protocol version.");
    if (!header_says(call, "Mcp-Method", call->method))
        return reply_error(call, HEADER_MISMATCH, "The header Mcp-Method must be the method.");
    return !g_str_equal(call->method, "tools/call") ||
           header_says(call, "Mcp-Name", member_text(call->params, "name")) ||
           reply_error(call, HEADER_MISMATCH, "The header Mcp-Name must be the tool's name.");
}

static bool is_modern(const Call *call) {
    const char *version = request_header(call->exchange, "MCP-Protocol-Version");
    return json_object_get(json_object_get(call->params, "_meta"), META "protocolVersion") ||
           g_str_equal(call->method, "server/discover") ||
           (version && !g_strv_contains(EARLIER, version) &&
            !g_str_equal(call->method, "initialize"));
}

static void introduce(const Call *call) {
    const char *wanted = member_text(call->params, "protocolVersion");
    json_t *result = json_pack("{s{s{}} sO}", "capabilities", "tools", "instructions",
                               mcp_described("instructions"));
    json_object_update_new(
        result, call->is_modern
                    ? json_pack("{so}", "supportedVersions", versions())
                    : json_pack("{ss so}", "protocolVersion",
                                wanted && g_strv_contains(EARLIER, wanted) ? wanted : EARLIER[0],
                                "serverInfo", server_info(call)));
    reply_result(call, result, true);
}

static void call_tool(const Call *call, bool has_ticket) {
    json_t *arguments = json_object_get(call->params, "arguments");
    const Tool *tool = mcp_find_tool(member_text(call->params, "name"));
    if (!tool || (arguments && !json_is_object(arguments) && !json_is_null(arguments))) {
        reply_error(call, INVALID_PARAMS,
                    tool ? "The arguments must be an object." : "There is no tool of that name.");
        return;
    }
    Visitor *visitor = &call->exchange->visitor;
    g_autofree char *text = mcp_call_tool(visitor, tool, arguments);
    bool is_shared = visitor->refusal.kind == REFUSAL_TOO_MANY && !has_ticket &&
                     visitor->visit.try_mode == TRIES_ON_SERVER;
    g_autofree char *refusal = g_strconcat(
        visitor->refusal.message,
        is_shared ? " Everyone who uses this chat product shares that IP address. The player gets "
                    "limits of "
                    "their own by using the connector address that the arena's page /try shows."
                  : "",
        NULL);
    reply_result(call,
                 json_pack("{s[{ss so}] sb}", "content", "type", "text", "text",
                           text_json(text ? text : refusal), "isError", !text),
                 false);
}

static void answer(const Call *call, bool has_ticket) {
    if (g_str_equal(call->method, call->is_modern ? "server/discover" : "initialize"))
        introduce(call);
    else if (g_str_equal(call->method, "tools/list"))
        reply_result(call, json_pack("{sO}", "tools", mcp_described("tools")), true);
    else if (g_str_equal(call->method, "tools/call"))
        call_tool(call, has_ticket);
    else if (g_str_equal(call->method, "ping") && !call->is_modern)
        reply_result(call, json_object(), false);
    else
        reply_error(call, METHOD_NOT_FOUND, "Method not found. This server has only tools.");
}

/* Returns true if the request's Origin may call the MCP endpoint. An Origin is not trusted just
 * because it equals Host, since an attacker can point their own domain at this machine (DNS
 * rebinding). */
static bool is_own_origin(const Exchange *exchange) {
    const char *origin = request_header(exchange, "Origin"),
               *own = exchange->visitor.visit.public_url;
    return !origin || exchange->is_open_to_all_sites ||
           (own && g_str_has_prefix(own, origin) && strchr("/", own[strlen(origin)])) ||
           text_matches("^https?://(localhost|127\\.0\\.0\\.1|\\[::1\\])(:[0-9]+)?$", origin);
}

void post_mcp(Exchange *exchange, const char *ticket) {
    const json_t *body = exchange->visitor.visit.fields;
    json_t *id = json_object_get(body, "id");
    Call call = {.exchange = exchange,
                 .id = json_is_string(id) || json_is_integer(id) ? id : NULL,
                 .params = json_object_get(body, "params")};
    const char *method = member_text(body, "method");
    g_autofree char *player = address_of_ticket(exchange->visitor.server->secret, ticket);
    exchange->from_browser = false;
    if (!is_own_origin(exchange)) {
        refuse(exchange, MHD_HTTP_FORBIDDEN, "A POST from another site is refused.");
    } else if (!method || (id && !call.id) || g_strcmp0(member_text(body, "jsonrpc"), "2.0") != 0) {
        reply_error(&call, body ? INVALID_REQUEST : PARSE_ERROR,
                    "The body must be one JSON-RPC 2.0 request.");
    } else if (!id) {
        reply_bytes(exchange, MHD_HTTP_ACCEPTED, NULL, g_bytes_new_static("", 0));
    } else {
        const char *address = exchange->visitor.address;
        call.method = method;
        call.is_modern = is_modern(&call);
        exchange->visitor.address = player ? player : address;
        if (!call.is_modern || check_modern(&call))
            answer(&call, player != NULL);
        exchange->visitor.address = address;
    }
}

/* Answers a browser's preflight request. http.c adds the headers that give the permission. */
void allow_mcp(Exchange *exchange, const char *ticket) {
    if (is_own_origin(exchange))
        reply_bytes(exchange, MHD_HTTP_NO_CONTENT, NULL, g_bytes_new_static("", 0));
    else
        refuse(exchange, MHD_HTTP_FORBIDDEN,
               "Other sites may call only the arena's public address.");
}

void refuse_mcp(Exchange *exchange, const char *ticket) {
    exchange->allowed = "POST";
    refuse(exchange, MHD_HTTP_METHOD_NOT_ALLOWED,
           "This address is for a chat product: add it there as a connector. It takes only POST.");
}
