#include "cli/options.h"

#include "engine/start.h"

// clang-format off
const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_HOME] = {"home", "DIR", "the folder of the ledger and replays (default: $BOTARENA_HOME, else ~/.local/share/botarena)"},
    [OPTION_JSON] = {"json", NULL, "print one JSON object"},
    [OPTION_HELP] = {"help", NULL, "show this help", .letter = 'h'},
    [OPTION_VERSION] = {"version", NULL, "show the version"},
    [OPTION_RULES] = {"rules", "FILE", "a JSON file of rules that differ from the standard ones"},
    [OPTION_SANDBOX] = {"sandbox", "KIND", "auto (default), native, landlock, gvisor or oci:RUNTIME"},
    [OPTION_SEED] = {"seed", "N", "the seed, or the first of several (default 0, the classic start)", 0, SEED_MAX},
    [OPTION_REPLAY] = {"replay", "FILE", "also save the replay here"},
    [OPTION_BOT] = {"bot", "BOT", "only this bot's matches"},
    [OPTION_LIMIT] = {"limit", "N", "list at most this many (default 20)", 0, G_MAXINT},
    [OPTION_LOGS] = {"logs", NULL, "also show every print and traceback"},
    [OPTION_OUTPUT] = {"output", "FILE", "the file to write; - is stdout", .letter = 'o'},
    [OPTION_FORMAT] = {"format", "FORMAT", "json (default: from the file's ending)"},
    [OPTION_NO_LOGS] = {"no-logs", NULL, "leave out the bots' prints, tracebacks and messages"},
};
// clang-format on
