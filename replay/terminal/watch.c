#include "replay/watch.h"

#include "film/film.h"
#include "replay/story.h"
#include "support/terminal.h"
#include "terminal/frame.h"
#include "terminal/screen.h"

#include <stdio.h>
#include <unistd.h>

enum { CLOSING_MS = 1500, PAUSED_MS = 250 };

typedef struct {
    const Replay *replay;
    const Film *film;
    double position, speed;
    bool paused;
} Playback;

static char *describe(const Playback *playback) {
    int position = (int)playback->position, length = replay_length(playback->replay);
    g_autofree char *verdict = story_verdict(playback->replay);
    const char *state = position == length                                   ? verdict
                        : playback->paused                                   ? "paused"
                        : film_speed(playback->film, playback->position) > 1 ? "▸▸ no hits"
                                                                             : "";
    if (position == 0)
        return g_strdup_printf("start  %g×  %s", playback->speed, state);
    return g_strdup_printf("tick %d of 0–%d  %g×  %s", position - 1, length - 1, playback->speed,
                           state);
}

static void show(const Playback *playback) {
    g_autofree char *status = describe(playback);
    g_autoptr(GString) frame = g_string_new(NULL);
    Display display = {.colour = terminal_wants_colour(), .status = status};
    screen_size(&display.columns, &display.rows);
    frame_draw(frame, playback->replay, (int)playback->position, &display);
    fputs(frame->str, stdout);
    fflush(stdout);
}

static int next_event(const Film *film, int position) {
    while (position < film->length && !film->eventful[position])
        position++;
    return position + 1;
}

static void obey(Playback *playback, int key) {
    int position = (int)playback->position;
    if (key == ' ')
        playback->paused = !playback->paused;
    else if (key == '+' || key == '=' || key == '-')
        playback->speed = CLAMP(playback->speed * (key == '-' ? 0.5 : 2), 0.25, 8);
    else if (key == 'r')
        playback->position = 0;
    else if (key == KEY_LEFT || key == KEY_RIGHT || key == 'n') {
        playback->position = key == 'n' ? next_event(playback->film, position)
                                        : position + (key == KEY_LEFT ? -1 : 1);
        playback->paused = true;
    } else if (!playback->paused)
        playback->position = film_advance(playback->film, playback->position, 1);
    playback->position = CLAMP(playback->position, 0, replay_length(playback->replay));
}

void replay_watch(const Replay *replay) {
    if (!terminal_is_capable(STDOUT_FILENO))
        return;
    Film *film = film_new(replay);
    Playback playback = {.replay = replay, .film = film, .speed = 1};
    fflush(stdout);
    screen_enter();
    for (;;) {
        bool closing = !playback.paused && playback.position >= replay_length(replay);
        show(&playback);
        int key =
            screen_read_key(closing           ? CLOSING_MS
                            : playback.paused ? PAUSED_MS
                                              : (int)(1000 / (BEATS_A_SECOND * playback.speed)));
        if (key == 'q' || key == KEY_GONE || (closing && key == KEY_NONE))
            break;
        obey(&playback, key);
    }
    screen_leave();
    film_free(film);
}
