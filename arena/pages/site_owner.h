/* Whose a static site is, so that another arena's command does not replace it. */
#pragma once

#include "ledger/ledger.h"
#include "site_folder.h"

bool site_check_owner(Ledger *ledger, const SiteFolder *folder, GError **error);
