/* What is under static/browser/, with which a page plays a try by itself. All but one of the files
 * are made by scripts/build-browser. */
#pragma once

#include "replay/brand.h"
#include "support/error.h"

#define BROWSER_FOLDER "browser/"

/* Each bot's worker inherits it, from the page browser/outer.html. */
#define OUTER_POLICY                                                                               \
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:"

/* Fails, with the remedy, if this build lacks them. */
bool browser_files_check(GError **error);
GPtrArray *browser_file_names(GError **error);

/* NULL if there is no such file. */
GBytes *browser_file(const Brand *brand, const char *name);

/* The names of the built-in bots that such a try can meet. */
GPtrArray *browser_opponents(void);
