/* Limits on how much each visitor may add to the queue. A check that fails sets the visitor's
 * refusal. */
#pragma once

#include "visitor.h"

/* Fails if the arena has an entry code and the visitor has not given it. */
bool quota_check_entry_code(Visitor *visitor);

/* Returns the sender to record for a bot that this visitor enters, which is the visitor's hashed
 * address. Returns NULL in an arena with an entry code, whose players often share an address. */
char *quota_sender(const Visitor *visitor);

/* Counts the job against its quota, or refuses the visitor. `known` is the pasted bot that the job
 * changes, and may be NULL. */
bool quota_take(Visitor *visitor, const Job *wanted, const SubmittedBot *known);
