/* Reads any bytes as a replay or its brief, and does with it all that a command could. */
#include "replay/export.h"
#include "replay/story.h"
#include "replay/verify.h"
#include "terminal/frame.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Replay) replay = replay_parse_compact(bytes, &error);
    if (!replay == !error)
        abort();
    if (!replay)
        return 0;
    Collector collector;
    FILE *text = collector_open(&collector);
    story_summary(text, replay, false);
    story_timeline(text, replay);
    story_closeup(text, replay, 0, replay_length(replay) - 1);
    story_logs(text, replay, TICK_LOAD, G_MAXINT);
    g_autofree char *story = collector_close(&collector);
    if (strchr(story, '\033') || !g_utf8_validate(story, -1, NULL))
        abort();
    g_autoptr(GString) frame = g_string_new(NULL);
    frame_draw(frame, replay, replay_length(replay), &(Display){80, 24, true, ""});
    g_bytes_unref(export_html(replay, &(Captions){0}));
    replay_verify(replay);
    g_autoptr(GBytes) written = replay_to_json(replay);
    g_autoptr(Replay) again = replay_parse(written, NULL);
    if (!again)
        abort();
    return 0;
}
