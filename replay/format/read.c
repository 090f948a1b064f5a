/* Parses a replay file. A JSON tree takes ten to a hundred times the memory of its text, so no tree
 * is built for the whole file. This code walks the outer object and the array of ticks itself, and
 * has jansson parse one value of bounded size at a time. */
#include "format/gzip.h"
#include "format/read_parts.h"
#include "replay/verify.h"
#include "support/files.h"
#include "support/text.h"

/* A file is rejected if one JSON value exceeds MOST_VALUE_BYTES, or if its head (all but the ticks)
 * exceeds MOST_HEAD_BYTES. A real tick always fits, even with both bots' entire logs and every byte
 * escaped. */
enum { MOST_VALUE_BYTES = 2 << 20, MOST_HEAD_BYTES = 4 << 20 };

typedef struct {
    const char *at, *end;
    json_t *head; /* every member but the ticks */
    gsize head_bytes;
    Replay *ticks; /* only its ticks, notes and marks are filled in */
    /* The error from the first invalid tick. It is held back until the whole file is read. If the
     * file turns out to have a newer format, that is reported instead, as the likely cause. */
    GError *bad_tick;
} Reader;

static bool accept(Reader *reader, char mark) {
    while (reader->at < reader->end && g_ascii_isspace(*reader->at))
        reader->at++;
    bool found = reader->at < reader->end && *reader->at == mark;
    reader->at += found;
    return found;
}

static bool fail_as_truncated(GError **error) {
    return fail(error, FAILURE_INPUT, "the file is truncated: its JSON ends early");
}

static bool expect(Reader *reader, char mark, GError **error) {
    if (accept(reader, mark))
        return true;
    return reader->at == reader->end
               ? fail_as_truncated(error)
               : fail(error, FAILURE_INPUT, "this is not a replay: its JSON lacks a '%c'", mark);
}

static json_t *parse_value(Reader *reader, GError **error) {
    gsize left = (gsize)(reader->end - reader->at), window = MIN(left, MOST_VALUE_BYTES);
    json_error_t problem;
    json_t *value = json_loadb(reader->at, window,
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL |
                                   JSON_REJECT_DUPLICATES,
                               &problem);
    if (value)
        reader->at += problem.position;
    else if ((gsize)problem.position == left)
        fail_as_truncated(error);
    else if ((gsize)problem.position >= window)
        failure_set(error, FAILURE_INPUT,
                    "this is not a replay: one part of it is over the limit of %d MiB",
                    MOST_VALUE_BYTES >> 20);
    else
        failure_set(error, FAILURE_INPUT, "this is not a replay: invalid JSON: %s", problem.text);
    return value;
}

static bool parse_ticks(Reader *reader, GError **error) {
    if (!expect(reader, '[', error))
        return false;
    if (accept(reader, ']'))
        return true;
    int count = 0;
    do {
        g_autoptr(json_t) tick = parse_value(reader, error);
        if (!tick)
            return false;
        if (!reader->bad_tick && !read_tick(reader->ticks, tick, &reader->bad_tick))
            g_prefix_error(&reader->bad_tick, "tick %d: ", count);
        if (++count > MAX_TICKS_LIMIT)
            return fail(error, FAILURE_INPUT, "it has more than the limit of %d ticks",
                        MAX_TICKS_LIMIT);
    } while (accept(reader, ','));
    return expect(reader, ']', error);
}

static bool parse_member(Reader *reader, GError **error) {
    const char *start = reader->at;
    g_autoptr(json_t) key = parse_value(reader, error);
    if (!key || !expect(reader, ':', error))
        return false;
    const char *name = json_string_value(key);
    if (!name || json_object_get(reader->head, name))
        return fail(error, FAILURE_INPUT,
                    "this is not a replay: a key is repeated, or is not a string");
    if (g_str_equal(name, "ticks"))
        return json_object_set_new(reader->head, name, json_true()) == 0 &&
               parse_ticks(reader, error);
    json_t *value = parse_value(reader, error);
    if (!value)
        return false;
    json_object_set_new(reader->head, name, value);
    reader->head_bytes += (gsize)(reader->at - start);
    return reader->head_bytes <= MOST_HEAD_BYTES ||
           fail(error, FAILURE_INPUT, "this is not a replay: it has over %d MiB besides its ticks",
                MOST_HEAD_BYTES >> 20);
}

static bool parse_document(Reader *reader, GError **error) {
    if (!accept(reader, '{'))
        return fail(error, FAILURE_INPUT,
                    reader->at == reader->end
                        ? "the file is empty, not a replay"
                        : "this is not a replay: it is not a JSON object, plain or gzipped");
    if (accept(reader, '}'))
        return true;
    do {
        if (!parse_member(reader, error))
            return false;
    } while (accept(reader, ','));
    if (!expect(reader, '}', error))
        return false;
    return (!accept(reader, '{') && reader->at == reader->end) ||
           fail(error, FAILURE_INPUT, "this is not a replay: text follows its JSON");
}

/* Builds the replay from the head and the ticks. The head is read first, wherever it was in the
 * file, because its notes from loading the bots must come before the ticks' notes. */
static bool assemble(Reader *reader, Replay *replay, GError **error) {
    if (!read_head(replay, reader->head, error))
        return false;
    if (!json_object_get(reader->head, "ticks"))
        return fail(error, FAILURE_INPUT, "'ticks' is missing");
    if (reader->bad_tick) {
        g_propagate_error(error, g_steal_pointer(&reader->bad_tick));
        return false;
    }
    replay->ticks = g_steal_pointer(&reader->ticks->ticks);
    for (int i = 0; i < arrlen(reader->ticks->notes); i++)
        replay_add_note(replay, &reader->ticks->notes[i]);
    replay->marks = g_steal_pointer(&reader->ticks->marks);
    replay_restore_events(replay);
    return true;
}

static bool read_document(Reader *reader, Replay *replay, GError **error) {
    g_autoptr(GError) malformed = NULL;
    parse_document(reader, &malformed);
    if ((!malformed || json_object_get(reader->head, "format")) &&
        !read_format(reader->head, error))
        return false;
    if (malformed) {
        g_propagate_error(error, g_steal_pointer(&malformed));
        return false;
    }
    if (assemble(reader, replay, error))
        return true;
    return replay->rules.revision > ENGINE_REVISION
               ? fail_within(error,
                             "it is from engine revision %d, and this is revision %d: upgrade "
                             "botarena to read it: ",
                             replay->rules.revision, ENGINE_REVISION)
               : fail_within(error, "this is not a valid replay: ");
}

Replay *replay_parse(GBytes *bytes, GError **error) {
    g_autoptr(GBytes) plain = gzip_inflate_if_packed(bytes, REPLAY_MOST_BYTES, error);
    if (!plain)
        return NULL;
    gsize size = g_bytes_get_size(plain);
    const char *text = size ? text_skip_bom(g_bytes_get_data(plain, NULL), &size) : "";
    g_autoptr(json_t) head = json_object();
    g_autoptr(Replay) ticks = replay_new();
    g_autoptr(Replay) replay = replay_new();
    Reader reader = {.at = text, .end = text + size, .head = head, .ticks = ticks};
    bool read = read_document(&reader, replay, error);
    g_clear_error(&reader.bad_tick);
    return read ? g_steal_pointer(&replay) : NULL;
}

Replay *replay_read_file(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, REPLAY_MOST_BYTES, error);
    Replay *replay = bytes ? replay_parse(bytes, error) : NULL;
    if (bytes && !replay)
        g_prefix_error(error, "%s: ", path);
    return replay;
}

bool replay_checksum_holds(GBytes *bytes) {
    g_autoptr(GBytes) plain = gzip_inflate(bytes, REPLAY_MOST_BYTES, NULL);
    return plain != NULL;
}
