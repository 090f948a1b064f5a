#include "cli/commands.h"

// clang-format off
const Command COMMANDS[] = {
    {"match", "BOT BOT", "play and record one unranked match",
     "match rusher kiter --seed 7",
     2, 2, {OPTION_SEED, OPTION_REPLAY, OPTION_RULES, OPTION_SANDBOX}, run_match},
    {"matches", "", "list recorded matches, newest first",
     "matches --bot rusher --limit 5",
     0, 0, {OPTION_BOT, OPTION_LIMIT}, run_matches},
    {"show", "MATCH", "tell a match in text",
     "show 3f9c --logs",
     1, 1, {OPTION_LOGS}, run_show},
    {"export", "MATCH -o FILE", "save a match as JSON",
     "export 3f9c -o fight.json",
     1, 1, {OPTION_OUTPUT, OPTION_FORMAT, OPTION_NO_LOGS}, run_export},
    {"doctor", "", "say which sandboxes work here, and prove it",
     "doctor --sandbox gvisor",
     0, 0, {OPTION_SANDBOX}, run_doctor},
    {0},
};
// clang-format on
