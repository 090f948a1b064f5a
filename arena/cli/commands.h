/* The commands. Each is thin: it reads its arguments, calls the arena, and prints. */
#pragma once

#include "cli/invocation.h"

/* Ends with a NULL name. */
extern const Command COMMANDS[];

/* The command may be NULL, for the flags that go with none. */
bool command_takes(const Command *command, OptionId option);

void print_help(FILE *stream, const Command *command);

/* The same facts as JSON, for all commands or one. The man page and completion are made from it. */
json_t *help_json(const Command *only);

bool run_match(Invocation *invocation, GError **error);
bool run_matches(Invocation *invocation, GError **error);
bool run_show(Invocation *invocation, GError **error);
bool run_export(Invocation *invocation, GError **error);
bool run_doctor(Invocation *invocation, GError **error);
bool run_submit(Invocation *invocation, GError **error);
bool run_bots(Invocation *invocation, GError **error);
bool run_retire(Invocation *invocation, GError **error);
bool run_tournament(Invocation *invocation, GError **error);
bool run_leaderboard(Invocation *invocation, GError **error);
bool run_prune(Invocation *invocation, GError **error);
bool run_backup(Invocation *invocation, GError **error);
bool run_watch(Invocation *invocation, GError **error);
bool run_verify(Invocation *invocation, GError **error);
bool run_init(Invocation *invocation, GError **error);
bool run_prompt(Invocation *invocation, GError **error);
bool run_check(Invocation *invocation, GError **error);
bool run_practice(Invocation *invocation, GError **error);
bool run_compare(Invocation *invocation, GError **error);
bool run_forge(Invocation *invocation, GError **error);
bool run_serve(Invocation *invocation, GError **error);
bool run_site(Invocation *invocation, GError **error);
bool run_shard_plan(Invocation *invocation, GError **error);
bool run_shard_play(Invocation *invocation, GError **error);
bool run_shard_merge(Invocation *invocation, GError **error);
