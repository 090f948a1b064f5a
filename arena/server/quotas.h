/* Who may put how much in the queue. Each refuses the visitor, or counts the request. */
#pragma once

#include "visitor.h"

/* Fails unless the arena has no entry code, or the visitor has given it. */
bool quota_check_entry_code(Visitor *visitor);

/* What a bot that this visitor enters is known to come from. NULL in an arena with an entry code,
 * whose players may well share an address. */
char *quota_sender(const Visitor *visitor);

bool quota_take_job(Visitor *visitor, const Job *wanted);

/* For a job that brings a new pasted bot, and for one that comes with the key of a known one. */
bool quota_take_new_bot(Visitor *visitor, const Job *wanted);
bool quota_take_change(Visitor *visitor, const Job *wanted, const SubmittedBot *bot);
