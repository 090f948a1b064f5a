#include "help.h"

#include "bots/examples.h"
#include "run.h"
#include "sandbox/sandbox.h"
#include <string.h>

static char *help_of(const Option *option) {
    g_autofree char *sandboxes = sandbox_choices();
    GString *help = g_string_new(option->help);
    g_string_replace(help, "{sandboxes}", sandboxes, 1);
    return g_string_free(help, FALSE);
}

static void print_option(FILE *stream, const Option *option) {
    char letter[] = {'-', option->letter, ',', ' ', '\0'};
    g_autofree char *flag =
        g_strconcat(option->letter ? letter : "", "--", option->name, " ", option->value, NULL);
    g_autofree char *help = help_of(option);
    fprintf(stream, "  %-23s %s\n", flag, help);
}

static void print_options(FILE *stream, const Command *command, OptionId first, OptionId last) {
    for (OptionId id = first; id <= last; id++)
        if (command_takes(command, id))
            print_option(stream, &OPTIONS[id]);
}

/* PURPOSE_OTHER is printed last, so that the flags common to all commands can follow under the same
 * heading. */
static void print_by_purpose(FILE *stream, const Command *command) {
    static const char *const headings[PURPOSES] = {
        "Output and other flags", "Who plays in an event", "The event", "The ladder", "The matches",
        "Sandbox and fetching",   "On a cluster"};
    for (int place = 1; place <= PURPOSES; place++) {
        Purpose purpose = place % PURPOSES;
        fprintf(stream, "%s%s:\n", place > 1 ? "\n" : "", headings[purpose]);
        for (OptionId id = OPTION_VERSION + 1; id < OPTION_COUNT; id++)
            if (command_takes(command, id) && OPTIONS[id].purpose == purpose)
                print_option(stream, &OPTIONS[id]);
    }
}

static void print_terms(FILE *stream, const char *usage) {
    g_autoptr(GPtrArray) names = example_names();
    g_ptr_array_add(names, NULL);
    g_autofree char *examples = g_strjoinv(", ", (char **)names->pdata);
    if (strstr(usage, "BOT") || strstr(usage, "OLD"))
        fprintf(stream,
                "\nA BOT is a .py file, a folder with bot.py, a git URL, URL@COMMIT, a submitted "
                "bot's id or "
                "name,\nDIR@REV for a folder at a git revision, or an example:\n  %s\n",
                examples);
    if (g_pattern_match_simple("BOT*", usage) && !strstr(usage, "MATCH"))
        fputs(
            "It may also be a model's whole answer: a .md or .txt file, or - for standard input.\n",
            stream);
    if (strstr(usage, "MATCH"))
        fputs("\nA MATCH is a match id, its first four or more digits, or a replay file.\n",
              stream);
}

static void print_overview(FILE *stream) {
    fputs("botarena: Python bots fight one on one, each in a sandbox.\n\nusage: botarena COMMAND "
          "[ARGUMENTS] [FLAGS]\n",
          stream);
    for (const Command *command = COMMANDS; command->name; command++) {
        if (command->heading)
            fprintf(stream, "\n%s:\n", command->heading);
        fprintf(stream, "  %-23s %s\n", command->name, command->summary);
    }
    fputs("\nEvery command takes:\n", stream);
    print_options(stream, NULL, OPTION_HOME, OPTION_VERSION);
    print_terms(stream, "BOT MATCH");
    fputs("\nexample: botarena match rusher kiter --seed 7\n", stream);
}

void print_help(FILE *stream, const Command *command) {
    if (!command) {
        print_overview(stream);
        return;
    }
    fprintf(stream, "botarena %s: %s.\n\nusage: botarena %s %s%s[FLAGS]\n\n", command->name,
            command->summary, command->name, command->usage, *command->usage ? " " : "");
    if (command->run == run_tournament)
        print_by_purpose(stream, command);
    else
        print_options(stream, command, OPTION_VERSION + 1, OPTION_COUNT - 1);
    print_options(stream, command, OPTION_HOME, OPTION_HELP);
    if (command->run != run_retire) /* retire takes only submitted bots */
        print_terms(stream, command->usage);
    fprintf(stream, "\nexample: botarena %s\n", command->example);
}

static json_t *flags_json(const Command *command, OptionId first, OptionId last) {
    json_t *flags = json_array();
    for (OptionId id = first; id <= last; id++) {
        g_autofree char *help = help_of(&OPTIONS[id]);
        if (command_takes(command, id))
            items_add(flags, "{ss+ ss? ss}", "flag", "--", OPTIONS[id].name, "value",
                      OPTIONS[id].value, "help", help);
    }
    return flags;
}

json_t *help_json(const Command *only) {
    g_autoptr(GPtrArray) names = example_names();
    g_autoptr(GPtrArray) sandboxes = sandbox_names();
    json_t *commands = json_array();
    for (const Command *command = COMMANDS; command->name; command++)
        if (!only || command == only)
            items_add(commands, "{ss ss ss ss so}", "name", command->name, "usage", command->usage,
                      "summary", command->summary, "example", command->example, "flags",
                      flags_json(command, OPTION_VERSION + 1, OPTION_COUNT - 1));
    return json_pack("{ss so so so so}", "version", BOTARENA_VERSION, "flags",
                     flags_json(NULL, OPTION_HOME, OPTION_VERSION), "commands", commands,
                     "examples", texts_json(names), "sandboxes", texts_json(sandboxes));
}
