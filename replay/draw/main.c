/* botarena-draw gif|png FIRST_TICK LAST_TICK SIGNATURE LOGO TAG_A TAG_B < REPLAY > PICTURE
 *
 * This helper program draws a replay as an animated GIF or a PNG result card. It is separate from
 * botarena because loading cairo and pango takes longer than playing a short match. */
#include "draw/pictures.h"
#include "replay/file.h"

#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    g_autoptr(Replay) replay = argc == 8 ? replay_read_file("/dev/stdin", NULL) : NULL;
    if (!replay) {
        fputs("botarena-draw is started by botarena, not by hand\n", stderr);
        return 2;
    }
    for (int side = 0; side < SIDES; side++) {
        replay_set_tag(replay, side, argv[6 + side]);
        /* Pictures show no logs, so the film should not slow down for them. */
        replay_drop_logs(replay, side);
    }
    const Film *film = film_new(replay);
    int last = (int)MIN(g_ascii_strtoll(argv[3], NULL, 10), film->length - 1);
    int first = (int)CLAMP(g_ascii_strtoll(argv[2], NULL, 10), 0, last + 1);
    const Signature *signature =
        &(Signature){.text = argv[4], .logo = cairo_image_surface_create_from_png(argv[5])};
    bool written = g_str_equal(argv[1], "gif")
                       ? write_animation(film, (Run){.first = first, .last = last}, signature)
                       : write_card(film, signature);
    /* Skip the exit handlers, since the font caches are not worth freeing. */
    _exit(written && fflush(stdout) == 0 ? 0 : 1);
}
