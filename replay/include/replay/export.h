/* A replay as a page or a picture. */
#pragma once

#include "replay/brand.h"
#include "replay/file.h"
#include "support/embedded.h"

/* The viewer's files: viewer.js, viewer.css, theme.css, and templates. */
extern const EmbeddedFile VIEWER_FILES[];

/* Changes whenever the viewer does, for whoever keeps what was exported. */
const char *export_edition(void);

/* What an arena knows of a match and its replay does not. Any of it may be missing. */
typedef struct {
    const char *public_url; /* the arena's, with no final slash */
    const char *link;       /* to the match's page */
    const char *files;      /* where it can be downloaded, up to the ending */
    const char *rematch;    /* where to post a challenge between the two ids */
    struct {
        const char *id, *prompt;
        int rank;
    } sides[SIDES];
    Brand brand; /* borrowed */
} Captions;

/* What a download of it is called, without an ending: "rusher-vs-idle-3f9c01ab". */
char *export_name(const Replay *replay, const char *id);

/* For a page that has the viewer's styles and script: its markup, which needs only a replay's bots,
 * seed and result; and the script with the match's data, which must run before viewer.js. */
void export_viewer(GString *out, const Replay *replay, const Captions *captions);
GBytes *export_script(const Replay *replay);

/* One page that needs nothing else. */
GBytes *export_html(const Replay *replay, const Captions *captions);

/* For a browser that makes such pages itself: the viewer's files, and the values of the brand. */
struct json_t *export_materials(const Brand *brand);

/* Drawn by the helper botarena-draw. A GIF shows the ticks from `first` to `last`. */
GBytes *export_gif(const Replay *replay, const Captions *captions, int first, int last,
                   GError **error);
GBytes *export_png(const Replay *replay, const Captions *captions, GError **error);
