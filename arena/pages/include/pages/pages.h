/* This folder renders the arena's web pages and files, for both the server and the static site.
 * routes.def maps each path to a template and to a view function, which computes the template's
 * values from a Visit. site.h writes the pages to a folder as a static site. */
#pragma once

#include "pages/captions.h"

/* Renders the page at a path such as "bots/1f0c22ab", or "" for the front page. Returns NULL
 * without setting an error if there is no such page. A bad query fails with FAILURE_USAGE. */
GBytes *page_render(const Visit *visit, const char *path, GError **error);

/* Returns the paths of a static site's fixed pages, such as "bots", whose routes contain no id. */
GPtrArray *page_site_paths(void);

/* Returns the Content-Type for a path. A few paths, such as "feed.xml", are not HTML. */
const char *page_type(const char *path);

/* Renders llms.txt. */
GBytes *page_for_models(const Visit *visit);

/* Renders a page that shows a message in reply to a request for `path`. After a POST, the page
 * repeats the form with the submitted values. */
GBytes *page_notice(const Visit *visit, const char *path, const char *title, const char *message);

/* Returns a file from static/, such as a style sheet or a script, or NULL if there is none. */
GBytes *page_asset(const Visit *visit, const char *name);

/* Returns the names of the assets that a static site may have. */
GPtrArray *page_asset_names(const Visit *visit, GError **error);

/* A format in which a match is served, as files/ID.ENDING. */
typedef struct {
    const char *ending, *type;
    Files among; /* a match has this format if its Files level is at least this */
    bool drawn, download;
} FileKind;

/* The array ends with an element whose `ending` is NULL. */
extern const FileKind FILE_KINDS[];

GBytes *page_file(const Replay *replay, const Captions *captions, const FileKind *kind,
                  GError **error);

#define CONTENT_POLICY                                                                             \
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " \
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'"
