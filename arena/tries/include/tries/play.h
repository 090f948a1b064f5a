/* Checks a try's bot and practises with it, as `check` and `practice` do. */
#pragma once

#include "play/lanes.h"
#include "tries/store.h"

typedef struct {
    TryStore *store;
    Ledger *ledger; /* only read */
    Sandbox *sandbox;
    Lanes *lanes;
    const SlowListener *listener;
} TryPlace;

/* Saves the try as it goes, and leaves it to the caller to end it. A mistake in the answer is a
 * finding, and no failure. */
bool try_play(const TryPlace *place, Try *try, GError **error);
