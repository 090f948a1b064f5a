/* Exports a replay as a web page or a picture. */
#pragma once

#include "replay/brand.h"
#include "replay/file.h"
#include "support/embedded.h"

/* The viewer's files: viewer.js, viewer.css, theme.css, and templates. */
extern const EmbeddedFile VIEWER_FILES[];

/* Returns a hash of the viewer's files, so that a cache of exports can tell when it is stale. */
const char *export_edition(void);

/* Facts about a match that the arena knows but the replay does not hold. Any field may be unset. */
typedef struct {
    const char *public_url;  /* the arena's URL, with no trailing slash */
    const char *link;        /* the URL of the match's page */
    const char *files;       /* the URL of the match's downloads, without the extension */
    const char *rematch;     /* the URL to POST to, to request a rematch of the two bots */
    bool rules_have_changed; /* the arena now has other rules, so no rematch is offered */
    struct {
        const char *id, *prompt;
        int rank;
    } sides[SIDES];
    Brand brand; /* borrowed */
} Captions;

/* Returns the file name for a download of the match, without an extension, such as
 * "rusher-vs-idle-3f9c01ab". */
char *export_name(const Replay *replay, const char *id);

/* These two are for a page that already loads the viewer's styles and script. export_viewer()
 * appends the viewer's markup, and needs only the replay's bots, seed and result. export_script()
 * returns a script with the match's data, which must run before viewer.js. The data is kept out of
 * the page so that a browser can cache it. */
void export_viewer(GString *out, const Replay *replay, const Captions *captions);
GBytes *export_script(const Replay *replay);

/* Returns a self-contained HTML page. */
GBytes *export_html(const Replay *replay, const Captions *captions);

/* Returns the viewer's files and the brand's template values, so that a browser can build a
 * self-contained page itself. */
struct json_t *export_materials(const Brand *brand);

/* The helper program botarena-draw draws these pictures. A GIF shows the ticks from `first` to
 * `last`. */
GBytes *export_gif(const Replay *replay, const Captions *captions, int first, int last,
                   GError **error);
GBytes *export_png(const Replay *replay, const Captions *captions, GError **error);
