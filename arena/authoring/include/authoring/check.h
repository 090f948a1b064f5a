/* Finds a bot's mistakes by playing it. */
#pragma once

#include "coach/check.h"
#include "model/bot.h"
#include "sandbox/workers.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckReport, check_report_free)

/* Fails only if the host does. The findings' places are as the bot's author knows them. */
CheckReport *check_bot(Sandbox *sandbox, const Bot *bot, const Rules *rules, bool portable,
                       GError **error);
