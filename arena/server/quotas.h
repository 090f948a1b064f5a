/* Who may put how much in the queue. Each refuses the visitor, or counts the request. */
#pragma once

#include "visitor.h"

/* Fails unless the arena has no entry code, or the visitor has given it. */
bool quota_check_entry_code(Visitor *visitor);

/* What a bot that this visitor enters is known to come from. NULL in an arena with an entry code,
 * whose players may well share an address. */
char *quota_sender(const Visitor *visitor);

/* `known` is the pasted bot that the job changes, or NULL. */
bool quota_take(Visitor *visitor, const Job *wanted, const SubmittedBot *known);
