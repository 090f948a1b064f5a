/* Rules as JSON: in a rules file, a replay or the ledger. */
#pragma once

#include "engine/rules.h"
#include "support/error.h"

#include "support/json.h"

/* Keys that are left out keep their standard value. */
bool rules_from_json(json_t *object, Rules *rules, GError **error);
bool rules_parse(const char *text, gsize size, Rules *rules, GError **error);
bool rules_read_file(const char *path, Rules *rules, GError **error);

/* Every key of their revision, always in one order and spelling, so that equal rules give equal
 * text. */
char *rules_to_text(const Rules *rules);

json_t *rules_to_json(const Rules *rules);

/* Appends a finite number in a form that reads back exactly. */
void append_exact_number(GString *out, double number);
