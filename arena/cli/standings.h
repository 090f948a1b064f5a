/* Standings and matches for people, and for spreadsheets. */
#pragma once

#include "cli/invocation.h"

void print_match_list(const json_t *matches);
