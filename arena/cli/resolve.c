/* What a BOT argument names. */
#include "cli/invocation.h"

#include "support/text.h"

#include <string.h>

Bot *invocation_bot(Invocation *invocation, const char *argument, GError **error) {
    if (g_file_test(argument, G_FILE_TEST_IS_DIR) || g_str_has_suffix(argument, ".py") ||
        strchr(argument, '/'))
        return bot_from_path(argument, error);
    Bot *example = bot_from_example(argument);
    if (example)
        return example;
    g_autoptr(GPtrArray) names = example_names();
    g_autofree char *suggestion =
        text_suggestion(argument, (const char *const *)names->pdata, (int)names->len);
    failure_set(error, FAILURE_INPUT, "there is no file, folder or example named '%s'.%s", argument,
                suggestion);
    return NULL;
}
