/* Opens the ledger in a home, and brings its schema up to date. */
#pragma once

#include "ledger/home.h"
#include "ledger/ledger.h"

/* Opens the home's ledger, and migrates it if it is older. Fails for a home that has replays but
 * has lost its ledger. */
Ledger *ledger_open(const char *home, HomeAccess access, GError **error);

/* A ledger that is opened only if the work turns out to need it. The code that creates a LazyLedger
 * must close its ledger. */
typedef struct {
    char *home;
    HomeAccess access;
    Ledger *ledger;
    /* Set if opening created the ledger. It is the deepest folder of the home's path that existed
     * beforehand, so lazy_ledger_abandon removes only folders below it. */
    char *existing;
} LazyLedger;

/* Returns the ledger, and opens it on the first call. */
Ledger *lazy_ledger_open(LazyLedger *lazy, GError **error);

/* Call this after the work has failed. It removes the home if the home was created for this work
 * and holds nothing. */
void lazy_ledger_abandon(LazyLedger *lazy);
void lazy_ledger_clear(LazyLedger *lazy);
