#include "support/terminal.h"

#include <unistd.h>

bool terminal_is_capable(int descriptor) {
    return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool terminal_wants_colour(void) {
    const char *refusal = g_getenv("NO_COLOR");
    return terminal_is_capable(STDOUT_FILENO) && !(refusal && *refusal);
}

void table_print(const Table *table) {
    table_render(table, stdout, terminal_wants_colour());
}
