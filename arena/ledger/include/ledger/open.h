/* From a home to a ledger of the newest version. */
#pragma once

#include "ledger/home.h"
#include "ledger/ledger.h"

/* Migrates an older ledger. Refuses a home that has replays and has lost its ledger. */
Ledger *ledger_open(const char *home, HomeAccess access, GError **error);

/* For work that may turn out not to need the ledger. Whoever makes one closes its ledger. */
typedef struct {
    char *home;
    HomeAccess access;
    Ledger *ledger;
    char *existing; /* if the ledger was made on opening it: the nearest folder that was there */
} LazyLedger;

/* Opens it on first use. */
Ledger *lazy_ledger_open(LazyLedger *lazy, GError **error);

/* After a failure: removes the home if it was made for this work and holds nothing. */
void lazy_ledger_abandon(LazyLedger *lazy);
void lazy_ledger_clear(LazyLedger *lazy);
