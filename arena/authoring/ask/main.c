/* This folder is botarena-ask, which asks a model for one answer, by the OpenAI chat completions
 * protocol or through a shell command. It is a separate program so that an answer that was paid for
 * is saved even if botarena is killed, and so that botarena need not load libcurl.
 *
 * It reads a JSON order on stdin. The order has `seconds`, `folder`, and either `url`, `key` and
 * `request`, or `command` and `prompt`. The program writes the reply to REPLY_FILE in that folder,
 * or else prints why it could not, and exits with 3. */
#include "command.h"
#include "completion.h"
#include "service.h"

#include "support/files.h"

#include <signal.h>
#include <sys/file.h>

static json_t *reply_of_command(const ModelCommand *command, GError **error) {
    g_autofree char *answer = command_ask(command, error);
    return answer ? json_pack("{ss}", "text", answer) : NULL;
}

static bool obey(json_t *order, GError **error) {
    Service service;
    ModelCommand command = {.line = NULL};
    const char *folder;
    if (json_unpack(order, "{ss ss so sF ss}", "url", &service.url, "key", &service.key, "request",
                    &service.request, "seconds", &service.seconds, "folder", &folder) != 0 &&
        json_unpack(order, "{ss ss sF ss}", "command", &command.line, "prompt", &command.prompt,
                    "seconds", &command.seconds, "folder", &folder) != 0)
        return fail(error, FAILURE_USAGE, "botarena-ask is started by botarena, not by hand");
    /* Wait for the folder's lock. If an earlier botarena was killed, its botarena-ask may still be
     * waiting for this same answer. */
    g_auto(Descriptor) lock = folder_lock(folder, LOCK_EX);
    g_autofree char *path = g_build_filename(folder, REPLY_FILE, NULL);
    if (lock < 0)
        return fail_errno(error, FAILURE_HOST, "cannot lock %s", folder);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(json_t) reply =
        command.line ? reply_of_command(&command, error) : service_ask(&service, error);
    g_autofree char *text = reply ? json_dumps(reply, JSON_INDENT(2)) : NULL;
    return text && file_write(path, text, strlen(text), error);
}

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    g_autoptr(json_t) order = json_loadf(stdin, 0, NULL);
    g_autoptr(GError) error = NULL;
    if (obey(order, &error))
        return 0;
    fputs(error->message, stdout);
    return FAILURE_HOST;
}
