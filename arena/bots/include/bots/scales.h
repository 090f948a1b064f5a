/* Reads and writes scales. A scale's folder holds scale.json, and a folder for each opponent. The
 * scales in bots-examples/scales/ are built into the program. */
#pragma once

#include "coach/scale.h"
#include "model/bot.h"
#include "support/json.h"

enum { SCALE_MOST_STEPS = 100 };

typedef struct {
    Scale scale;
    Rules rules;
    GPtrArray *bots; /* an array of Bot, in the order of the scale's steps */
} ScaleFolder;

/* Opens a built-in scale by its name, or else a scale's folder. */
ScaleFolder *scale_open(const char *name, GError **error);

/* Opens the built-in scale for these rules. Fails unless they are the standard, brawl or hill
 * rules. */
ScaleFolder *scale_for_rules(const Rules *rules, GError **error);

/* Copies the scale's name and steps into an empty Scale. */
void scale_copy_steps(const ScaleFolder *from, Scale *to);

/* Returns a hash of everything that a rating on the scale depends on. */
char *scale_hash(const ScaleFolder *folder);

/* Returns the content of scale.json. */
json_t *scale_json(const ScaleFolder *folder);

/* Writes the scale into an empty folder. */
bool scale_write(const ScaleFolder *folder, const char *path, GError **error);

void scale_folder_free(ScaleFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScaleFolder, scale_folder_free)
