#include "cli/commands.h"

#include "support/files.h"

bool run_export(Invocation *invocation, GError **error) {
    const char *path = option_text(invocation, OPTION_OUTPUT, "-");
    if (!g_str_equal(option_text(invocation, OPTION_FORMAT, "json"), "json"))
        return fail(error, FAILURE_USAGE, "--format must be json");
    g_autoptr(Replay) replay = invocation_replay(invocation, invocation->arguments[0], NULL, error);
    if (!replay)
        return false;
    if (option_given(invocation, OPTION_NO_LOGS))
        replay_drop_logs(replay);
    g_autoptr(GString) json = replay_to_json(replay);
    return file_write(path, json->str, json->len, error);
}
