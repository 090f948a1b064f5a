/* This folder is botarena-ask, which asks a model for one answer by the OpenAI chat completions
 * protocol. It is a program apart, so that botarena need not load libcurl.
 *
 * It reads a JSON order on stdin, with `url`, `key`, `request`, `seconds` and `folder`. It writes
 * the reply to REPLY_FILE in that folder, or else prints why it could not, and exits with 3. It
 * saves the reply itself, so an answer that was paid for survives even if botarena is killed. */
#include "completion.h"
#include "service.h"

#include "support/files.h"

#include <signal.h>
#include <sys/file.h>

static bool obey(json_t *order, GError **error) {
    Service service;
    const char *folder;
    if (json_unpack(order, "{ss ss so sF ss}", "url", &service.url, "key", &service.key, "request",
                    &service.request, "seconds", &service.seconds, "folder", &folder) != 0)
        return fail(error, FAILURE_USAGE, "botarena-ask is started by botarena, not by hand");
    /* The helper of a run that was killed may still be waiting for this very answer. */
    g_auto(Descriptor) lock = folder_lock(folder, LOCK_EX);
    g_autofree char *path = g_build_filename(folder, REPLY_FILE, NULL);
    if (lock < 0)
        return fail_errno(error, FAILURE_HOST, "cannot lock %s", folder);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(json_t) reply = service_ask(&service, error);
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
