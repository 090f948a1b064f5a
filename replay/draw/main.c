/* botarena-draw gif|png FIRST_TICK LAST_TICK < REPLAY > PICTURE
 *
 * A program of its own, because loading cairo and pango takes longer than a short match. */
#include "draw/pictures.h"

#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    g_autoptr(Replay) replay = argc == 4 ? replay_read_file("/dev/stdin", NULL) : NULL;
    if (!replay) {
        fputs("botarena-draw is started by botarena, not by hand\n", stderr);
        return 2;
    }
    int last = (int)MIN(g_ascii_strtoll(argv[3], NULL, 10), replay_length(replay) - 1);
    int first = (int)CLAMP(g_ascii_strtoll(argv[2], NULL, 10), 0, last + 1);
    bool written =
        g_str_equal(argv[1], "gif") ? write_animation(replay, first, last) : write_card(replay);
    _exit(written && fflush(stdout) == 0 ? 0 : 1); /* the font caches are not worth taking apart */
}
