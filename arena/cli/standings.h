/* Standings and matches for people, and for spreadsheets. */
#pragma once

#include "cli/invocation.h"

/* As a table, or with --csv as that. */
void print_standings(const Invocation *invocation, const json_t *standings);
void print_cross_table(const json_t *standings, const json_t *cross_table);
void print_match_list(const json_t *matches);
