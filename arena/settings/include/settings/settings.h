/* arena.yaml in a home: what every command must agree on. */
#pragma once

#include "model/job.h"
#include "replay/brand.h"
#include "support/error.h"

#define SETTINGS_FILE "arena.yaml"

/* A text is NULL if the file does not have it. */
typedef struct {
    Brand brand;
    char *url, *sandbox;
    char *ca_file, *token_file; /* absolute */
    GPtrArray *allowed_hosts;
    bool consent;
    TryMode try_mode;
    bool takes_repositories, takes_pastes; /* both are false if it has no `entries` */
    char *entry_code;
    GPtrArray *files; /* itself, the logo and the style, from the home: those that there are */
} Settings;

/* A home without the file has no settings. Errors name the file and a line. Only a command that
 * `fetches` needs the token and the authority to be there, since no backup has them. */
bool settings_read(const char *home, bool fetches, Settings *settings, GError **error);
void settings_clear(Settings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_clear)

/* True for an address such as https://arena.example/path. */
bool is_public_url(const char *text);
