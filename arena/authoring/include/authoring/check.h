/* Finds a bot's mistakes by playing it. */
#pragma once

#include "coach/check.h"
#include "model/bot.h"
#include "sandbox/workers.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckReport, check_report_free)

/* Fails only if the host machine fails: the bot's own mistakes become findings in the report. A
 * finding's location is a path as the bot's author sees it, such as "bots/mine/bot.py:3". */
CheckReport *check_bot(Sandbox *sandbox, const Bot *bot, const Rules *rules, bool portable,
                       GError **error);
