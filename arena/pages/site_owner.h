/* Fails if the static site in `folder` belongs to another arena than the ledger's, so that one
 * arena does not replace another's site. */
#pragma once

#include "ledger/ledger.h"
#include "site_folder.h"

bool site_check_owner(Ledger *ledger, const SiteFolder *folder, GError **error);
