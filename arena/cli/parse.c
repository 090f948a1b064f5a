#include "parse.h"

#include "commands.h"
#include "home_settings.h"
#include "support/text.h"

#include <string.h>

static bool is_flag(const char *word) {
    return word[0] == '-' && word[1] != '\0';
}

static bool takes_next_word(const char *flag) {
    for (const Option *option = OPTIONS + 1; option < OPTIONS + OPTION_COUNT; option++)
        if (flag[1] == '-' ? g_str_equal(flag + 2, option->name)
                           : flag[1] == option->letter && !flag[2])
            return option->value != NULL;
    return false;
}

/* Returns the words that are neither a flag nor a flag's value. The command's name is at the start
 * of this list, even if flags come before it in argv. */
static GPtrArray *plain_words(char **argv) {
    GPtrArray *words = g_ptr_array_new();
    for (char **word = argv + 1; *word; word++) {
        if (!is_flag(*word))
            g_ptr_array_add(words, *word);
        else if (takes_next_word(*word) && word[1])
            word++;
    }
    return words;
}

static bool find_command(Invocation *invocation, const GPtrArray *words, GError **error) {
    if (words->len == 0)
        return true;
    g_autofree char *two_words =
        g_strconcat(words->pdata[0], " ", words->len > 1 ? words->pdata[1] : "", NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *command = COMMANDS; command->name; command++) {
        if (g_str_equal(command->name, words->pdata[0]) || g_str_equal(command->name, two_words))
            invocation->command = command;
        g_ptr_array_add(names, (char *)command->name);
    }
    /* `shard` alone is not an error here: it gets the overview of all commands. */
    if (!invocation->command && g_str_equal(words->pdata[0], "shard"))
        return words->len == 1 || fail(error, FAILURE_USAGE, "shard takes plan, play or merge");
    g_autofree char *suggestion =
        text_suggestion(words->pdata[0], (const char *const *)names->pdata, (int)names->len);
    return invocation->command ||
           fail(error, FAILURE_USAGE, "there is no command '%s'.%s `botarena --help` lists them",
                (char *)words->pdata[0], suggestion);
}

/* Lists the command's flags for GLib's parser. Every value is declared as a file name, because GLib
 * passes file names on unchanged in any locale. */
static GArray *list_entries(Invocation *invocation) {
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (OptionId id = 1; id < OPTION_COUNT; id++) {
        const Option *option = &OPTIONS[id];
        GOptionEntry entry = {.long_name = option->name,
                              .short_name = option->letter,
                              .arg =
                                  option->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                              .arg_data = option->value ? (void *)&invocation->values[id]
                                                        : &invocation->switches[id]};
        if (command_takes(invocation->command, id))
            g_array_append_val(entries, entry);
    }
    GOptionEntry rest = {.long_name = G_OPTION_REMAINING,
                         .arg = G_OPTION_ARG_FILENAME_ARRAY,
                         .arg_data = &invocation->arguments};
    return g_array_append_val(entries, rest);
}

static bool fail_to_parse(const Invocation *invocation, const GError *cause, GError **error) {
    g_autoptr(GPtrArray) flags = texts_new();
    for (OptionId id = 1; id < OPTION_COUNT; id++)
        if (command_takes(invocation->command, id))
            g_ptr_array_add(flags, g_strconcat("--", OPTIONS[id].name, NULL));
    const char *flag =
        cause->code == G_OPTION_ERROR_UNKNOWN_OPTION ? strstr(cause->message, "--") : NULL;
    g_autofree char *suggestion =
        flag ? text_suggestion(flag, (const char *const *)flags->pdata, (int)flags->len)
             : g_strdup("");
    return fail(error, FAILURE_USAGE, "%s.%s", cause->message, suggestion);
}

static bool parse_flags(Invocation *invocation, char **argv, GError **error) {
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GArray) entries = list_entries(invocation);
    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) cause = NULL;
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, (GOptionEntry *)(void *)entries->data, NULL);
    return g_option_context_parse_strv(context, &words, &cause) ||
           fail_to_parse(invocation, cause, error);
}

static bool check_values(const Invocation *invocation, GError **error) {
    for (OptionId id = 1; id < OPTION_COUNT; id++) {
        const Option *option = &OPTIONS[id];
        const char *value = option_text(invocation, id, NULL);
        if (value && !*value)
            return fail(error, FAILURE_USAGE, "--%s is empty", option->name);
        if (value && option->most &&
            !g_ascii_string_to_signed(value, 10, option->least, option->most, NULL, NULL))
            return fail(error, FAILURE_USAGE,
                        "--%s takes a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT
                        ", not '%s'",
                        option->name, option->least, option->most, value);
    }
    return sandbox_check_choice(invocation_sandbox(invocation), error);
}

static void drop_command_words(Invocation *invocation) {
    char **words = invocation->arguments;
    int dropped = strchr(invocation->command->name, ' ') ? 2 : 1;
    invocation->arguments = g_strdupv(words + MIN(dropped, (int)g_strv_length(words)));
    invocation->argument_count = (int)g_strv_length(invocation->arguments);
    g_strfreev(words);
}

bool invocation_parse(Invocation *invocation, char **argv, GError **error) {
    g_autoptr(GPtrArray) words = plain_words(argv);
    bool wants_help = words->len > 0 && g_str_equal(words->pdata[0], "help");
    if (wants_help)
        g_ptr_array_remove_index(words, 0);
    if (!find_command(invocation, words, error) || !parse_flags(invocation, argv, error))
        return false;
    invocation->switches[OPTION_HELP] |= wants_help;
    const Command *command = invocation->command;
    if (!command || option_given(invocation, OPTION_HELP) ||
        option_given(invocation, OPTION_VERSION))
        return true;
    drop_command_words(invocation);
    invocation->ledger = (LazyLedger){
        .home = home_choose(option_text(invocation, OPTION_HOME, NULL)), .access = command->access};
    if (invocation->argument_count < command->least_arguments ||
        invocation->argument_count > command->most_arguments)
        return fail(error, FAILURE_USAGE,
                    "too %s arguments.\nusage: botarena %s %s\nexample: botarena %s",
                    invocation->argument_count < command->least_arguments ? "few" : "many",
                    command->name, command->usage, command->example);
    return check_values(invocation, error) && take_settings(invocation, error);
}
