#include "format/gzip.h"
#include "replay/file.h"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>

enum { GZIP_WINDOW = 15 + 16, FASTEST_LEVEL = 1, BLOCK = 1 << 16 };

GBytes *replay_to_json(const Replay *replay) {
    Collector json;
    replay_write(collector_open(&json), replay);
    char *text = collector_close(&json);
    return g_bytes_new_take(text, json.size);
}

/* libdeflate is used to compress because it is faster. zlib is used to decompress because it can
 * stop partway at a size limit. */
GBytes *gzip_deflate(GBytes *plain) {
    gsize size;
    const char *text = g_bytes_get_data(plain, &size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST_LEVEL);
    if (!compressor)
        g_error("out of memory");
    gsize room = libdeflate_gzip_compress_bound(compressor, size);
    void *packed = g_malloc(room);
    size = libdeflate_gzip_compress(compressor, text, size, packed, room);
    libdeflate_free_compressor(compressor);
    return g_bytes_new_take(g_realloc(packed, size), size);
}

GBytes *replay_to_gzip(const Replay *replay) {
    g_autoptr(GBytes) json = replay_to_json(replay);
    return gzip_deflate(json);
}

static bool has_magic(GBytes *bytes) {
    gsize size;
    const guchar *data = g_bytes_get_data(bytes, &size);
    return size >= 2 && data[0] == 0x1f && data[1] == 0x8b;
}

GBytes *gzip_inflate(GBytes *bytes, gsize limit, GError **error) {
    z_stream stream = {.next_in = g_bytes_get_data(bytes, NULL),
                       .avail_in = (uInt)g_bytes_get_size(bytes)};
    g_autoptr(GByteArray) text = g_byte_array_new();
    int status = inflateInit2(&stream, GZIP_WINDOW);
    while (status == Z_OK && text->len <= limit) {
        guint8 block[BLOCK];
        stream.next_out = block;
        stream.avail_out = BLOCK;
        status = inflate(&stream, Z_NO_FLUSH);
        g_byte_array_append(text, block, BLOCK - stream.avail_out);
    }
    inflateEnd(&stream);
    if (text->len > limit)
        failure_set(error, FAILURE_INPUT, "it inflates past the limit of %zu MiB", limit >> 20);
    else if (status == Z_BUF_ERROR)
        failure_set(error, FAILURE_INPUT, "the file is truncated: its gzip data ends early");
    else if (status != Z_STREAM_END)
        failure_set(error, FAILURE_INPUT, "the file is damaged: its gzip data is corrupt");
    else
        return g_byte_array_free_to_bytes(g_steal_pointer(&text));
    return NULL;
}

GBytes *gzip_inflate_if_packed(GBytes *bytes, gsize limit, GError **error) {
    return has_magic(bytes) ? gzip_inflate(bytes, limit, error) : g_bytes_ref(bytes);
}
