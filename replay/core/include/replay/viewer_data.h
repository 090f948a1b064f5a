/* Packs a match and its Film as JSON for the web viewer. web/viewer/fight.js describes each key. */
#pragma once

#include "replay/replay.h"

/* Returns JSON that is safe to put inside a <script> element. */
char *viewer_data(const Replay *replay);
/* Returns the bots' names and the verdict as JSON, for the viewer's HTML templates. Only the
 * replay's bots and result need to be set. */
char *viewer_names(const Replay *replay);
