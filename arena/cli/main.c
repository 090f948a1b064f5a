#include "cli/main.h"

#include "help.h"
#include "parse.h"
#include "support/stop.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static bool dispatch(Invocation *invocation, GError **error) {
    if (option_given(invocation, OPTION_VERSION)) {
        if (!print_json(invocation, json_pack("{ss si}", "version", BOTARENA_VERSION,
                                              "engine_revision", ENGINE_REVISION)))
            printf("botarena %s (engine revision %d)\n", BOTARENA_VERSION, ENGINE_REVISION);
        return true;
    }
    if (option_given(invocation, OPTION_HELP)) {
        if (!print_json(invocation, help_json(invocation->command)))
            print_help(stdout, invocation->command);
        return true;
    }
    if (invocation->command)
        return invocation->command->run(invocation, error);
    print_help(stderr, NULL);
    return fail(error, FAILURE_USAGE, "name a command");
}

static void prepare_process(void) {
    /* Open /dev/null in place of a closed stdin, stdout or stderr. Otherwise the next pipe or file
     * to be opened would get that descriptor, and could receive printed output. */
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    signal(SIGXFSZ, SIG_IGN); /* exceeding the file-size limit is then an ordinary write error */
    /* an inherited SIG_IGN would make it impossible to wait for children */
    signal(SIGCHLD, SIG_DFL);
}

int cli_main(char **argv, RunCommand serve) {
    Invocation invocation = {.argv = argv, .serve = serve};
    g_autoptr(GError) error = NULL;
    prepare_process();
    if (invocation_parse(&invocation, argv, &error) && dispatch(&invocation, &error) &&
        (fflush(stdout) != 0 || ferror(stdout)))
        failure_set_errno(&error, FAILURE_HOST, "cannot write to standard output");
    if (error && !stop_requested()) {
        fflush(stdout);
        print_safely(stderr, "botarena: %s\n", error->message);
        if (invocation.inherits_sandbox && strstr(error->message, SAYS_SANDBOX_FAILS))
            fputs("That sandbox was chosen because this arena's server last used it. To use "
                  "another sandbox, give --sandbox or "
                  "set `sandbox` in " SETTINGS_FILE ".\n",
                  stderr);
        if (!invocation.printed_json)
            print_json(&invocation, json_pack("{so}", "error", text_json(error->message)));
    }
    if (error)
        lazy_ledger_abandon(&invocation.ledger);
    invocation_clear(&invocation);
    stop_if_requested();
    return error ? (int)failure_of(error) : 0;
}
