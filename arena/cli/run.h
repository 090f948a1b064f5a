/* The commands. Each is thin: it reads its arguments, calls a service, and prints. */
#pragma once

#include "cli/invocation.h"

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
bool run_rate(Invocation *invocation, GError **error);
bool run_forge(Invocation *invocation, GError **error);
bool run_site(Invocation *invocation, GError **error);
bool run_shard_plan(Invocation *invocation, GError **error);
bool run_shard_play(Invocation *invocation, GError **error);
bool run_shard_merge(Invocation *invocation, GError **error);
