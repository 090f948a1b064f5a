/* The arena's pages and files, the same for the server and for a static site. */
#pragma once

#include "pages/captions.h"

/* The page at a path such as "bots/1f0c22ab", or "" for the first. NULL, with no error, if there is
 * none. A bad query fails as FAILURE_USAGE. */
GBytes *page_render(const Visit *visit, const char *path, GError **error);

/* The paths of a static site's pages that take no id. */
GPtrArray *page_site_paths(void);

/* For Content-Type: a few paths, such as "feed.xml", are no HTML. */
const char *page_type(const char *path);

/* llms.txt. */
GBytes *page_for_models(const Visit *visit);

/* A page with a message, for a request to `path`. For a POST it has the form again, filled in. */
GBytes *page_notice(const Visit *visit, const char *path, const char *title, const char *message);

/* What is under static/: styles and scripts. NULL if there is no such file. */
GBytes *page_asset(const Visit *visit, const char *name);

/* Those that a static site may have. */
GPtrArray *page_asset_names(const Visit *visit, GError **error);

/* What is under files/: a match as ID.ENDING. */
typedef struct {
    const char *ending, *type;
    Files among; /* the least that include it */
    bool drawn, download;
} FileKind;

/* Ends with a NULL ending. */
extern const FileKind FILE_KINDS[];

GBytes *page_file(const Replay *replay, const Captions *captions, const FileKind *kind,
                  GError **error);

#define CONTENT_POLICY                                                                             \
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " \
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'"
