/* Converts rules to and from the JSON used in rules files, replays and the ledger. */
#pragma once

#include "engine/rules.h"
#include "support/error.h"

#include "replay/replay.h"
#include "support/json.h"

/* Keys that are left out keep their standard value. */
bool rules_from_json(json_t *object, Rules *rules, GError **error);
bool rules_parse(const char *text, gsize size, Rules *rules, GError **error);
bool rules_read_file(const char *path, Rules *rules, GError **error);

json_t *rules_to_json(const Rules *rules);
