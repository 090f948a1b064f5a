/* A match and its film, packed for the viewer. viewer/fight.js describes each key. */
#pragma once

#include "replay/replay.h"

/* JSON that is safe inside a script element. */
char *viewer_data(const Replay *replay);
/* For its templates, as JSON. It needs only the bots and the result. */
char *viewer_names(const Replay *replay);
