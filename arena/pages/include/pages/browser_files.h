/* The files under static/browser/, which let a page play a try in the visitor's browser.
 * scripts/build-browser makes all of them except arena.json. */
#pragma once

#include "replay/brand.h"
#include "support/error.h"

#define BROWSER_FOLDER "browser/"

/* The Content-Security-Policy of browser/outer.html, which each bot's worker inherits. */
#define OUTER_POLICY                                                                               \
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:"

/* Fails if this build lacks the files. The error message says how to build them. */
bool browser_files_check(GError **error);
GPtrArray *browser_file_names(GError **error);

/* NULL if there is no such file. */
GBytes *browser_file(const Brand *brand, const char *name);
