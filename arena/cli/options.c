#include "cli/options.h"

#include "engine/start.h"
#include "ladder/contest.h"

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
    [OPTION_FORMAT] = {"format", "FORMAT", "html, gif, png or json (default: from the file's ending)"},
    [OPTION_NO_LOGS] = {"no-logs", NULL, "leave out the bots' prints, tracebacks and messages"},
    [OPTION_JOBS] = {"jobs", "N", "matches to play at once (default: the usable cores)", 1, 1024},
    [OPTION_CA_FILE] = {"ca-file", "FILE", "a certificate authority to trust when fetching"},
    [OPTION_BRANCH] = {"branch", "B", "the branch (default: the URL's, or the repository's default)"},
    [OPTION_NO_FIGHT] = {"no-fight", NULL, "only register; the next tournament plays it"},
    [OPTION_OWNER] = {"owner", "NAME", "every bot of this GitHub user, who is also barred from the web form"},
    [OPTION_UNDO] = {"undo", NULL, "put them back"},
    [OPTION_FROM] = {"from", "FILE", "a roster, with one BOT a line"},
    [OPTION_NAME] = {"name", "NAME", "save the event and its standings under this name"},
    [OPTION_SEEDS] = {"seeds", "K", "how many seeds, each played from both sides (default 10)", 1, MOST_SEEDS},
    [OPTION_REFRESH] = {"refresh", NULL, "first fetch every bot again"},
    [OPTION_NEW_SEASON] = {"new-season", NULL, "draw new seeds and start the ratings afresh; takes --rules and --seeds"},
    [OPTION_OPPONENTS] = {"opponents", "N", "give each bot N opponents, instead of all", 1, 1000000},
    [OPTION_MAX_TIME] = {"max-time", "TIME", "start no match after this long: seconds, or as in 90m or 6h"},
    [OPTION_QUIET] = {"quiet", NULL, "print only problems", .letter = 'q'},
    [OPTION_CSV] = {"csv", NULL, "print the standings as CSV"},
    [OPTION_BY] = {"by", "WHAT", "bot (default) or llm"},
    [OPTION_EVENT] = {"event", "NAME", "a saved event instead of the ladder"},
    [OPTION_OLDER_THAN] = {"older-than", "AGE", "remove replays this old: days, or as in 12h"},
    [OPTION_MAX_SIZE] = {"max-size", "SIZE", "remove the oldest until the rest fit: bytes, or as in 500M or 20G"},
    [OPTION_FROM_TICK] = {"from", "TICK", "a GIF's first tick", 0, G_MAXINT},
    [OPTION_TO_TICK] = {"to", "TICK", "a GIF's last tick", 0, G_MAXINT},
    [OPTION_WATCH] = {"watch", NULL, "animate the fight in the terminal"},
    [OPTION_ALL] = {"all", NULL, "every match in the ledger, each against its row"},
    [OPTION_RERUN] = {"rerun", NULL, "also run the ledger's copies of the bots again, and compare their actions"},
};
// clang-format on
