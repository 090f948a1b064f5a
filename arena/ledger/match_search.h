/* Binds a MatchSearch to the parameters of an SQL statement. */
#pragma once

#include "ledger/seasons.h"
#include "model/match.h"
#include "sql.h"

#define BIND_SEARCH(search)                                                                        \
    BIND(a, (search)->sources[0]), BIND(b, (search)->sources[1]),                                  \
        BIND(least_seed, (search)->least_seed), BIND(most_seed, (search)->most_seed),              \
        BIND(rule_set, (search)->rule_set), BIND(revision, (search)->revision),                    \
        BIND(seeded_by, (const char *)((search)->for_ladder ? SEEDED_BY_SECRET : SEEDED_BY_SEED))
