/* A replay as a page or a picture. */
#pragma once

#include "replay/replay.h"
#include "support/embedded.h"

/* The viewer's files: viewer.js, viewer.css, theme.css, and templates. */
extern const EmbeddedFile VIEWER_FILES[];

/* Changes whenever the viewer does, for whoever keeps what was exported. */
const char *export_edition(void);

/* For a page that has the viewer's styles and script: its markup, which needs only a replay's bots,
 * seed and result; and the script with the match's data, which must run before viewer.js. */
void export_viewer(GString *out, const Replay *replay);
GBytes *export_script(const Replay *replay);

/* One page that needs nothing else. */
GBytes *export_html(const Replay *replay);

/* Drawn by the helper botarena-draw. A GIF shows the ticks from `first` to `last`. */
GBytes *export_gif(const Replay *replay, int first, int last, GError **error);
GBytes *export_png(const Replay *replay, GError **error);
