#include "core/json.h"
#include "replay/story.h"
#include "replay/viewer_data.h"

enum { TELLING_END = 4 };

/* Returns the end of the bot's name that must stay visible when a narrow page truncates the name.
 * If the name is long and begins like the opponent's different name, this is its last few
 * characters, which help to tell the two apart. Otherwise it is empty. */
static const char *telling_end(const Replay *replay, int side) {
    const char *name = replay->bots[side].name, *other = replay->bots[1 - side].name;
    int length = 0;
    while (*text_skip(name, length))
        length++;
    bool alike = strncmp(name, other, TELLING_END) == 0 && strcmp(name, other) != 0;
    return text_skip(name, alike && length > 2 * TELLING_END ? length - TELLING_END : length);
}

static void put_bot(FILE *out, const Replay *replay, int side) {
    const char *name = replay->bots[side].name, *end = telling_end(replay, side),
               *tag = story_tag(replay, side);
    OWNED char *start = strndup(name, (size_t)(end - name));
    put_text(out, side ? ",{\"side\":" : "{\"side\":", WINNER_NAMES[side]);
    put_text(out, ",\"name\":", name);
    put_text(out, ",\"start\":", start);
    put_text(out, ",\"end\":", end);
    put_text(out, ",\"tag\":", tag ? tag : "");
    put_text(out, ",\"llm\":", replay->bots[side].llm);
    put(out, "}");
}

char *viewer_names(const Replay *replay) {
    OWNED char *verdict = story_verdict(replay), *a = story_name(replay, 0),
               *b = story_name(replay, 1);
    Collector json;
    put_text(collector_open(&json), "{\"verdict\":", verdict);
    put_text(json.out, ",\"a\":", a);
    put_text(json.out, ",\"b\":", b);
    put(json.out, ",\"bots\":[");
    for (int side = 0; side < SIDES; side++)
        put_bot(json.out, replay, side);
    put(json.out, "]}");
    return collector_close(&json);
}
