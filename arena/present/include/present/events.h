/* Events for the operator: as JSON, as text, and as a grade sheet. */
#pragma once

#include "model/event.h"
#include "support/json.h"

json_t *event_json(const Event *event);
void print_event(const Event *event);

/* Prints one row for each entry. */
void print_event_csv(const Event *event);

/* Describes how a knockout pairing was won, such as "4–2" or "3–3, on HP margin (+2.5)". */
char *tie_verdict(const Tie *tie);
