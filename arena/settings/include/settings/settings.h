/* This folder reads and validates arena.yaml, the settings file in an arena's home folder. The file
 * holds the settings that every command must agree on, such as the arena's name and its sandbox. */
#pragma once

#include "model/job.h"
#include "replay/brand.h"
#include "support/error.h"

#define SETTINGS_FILE "arena.yaml"

/* A string is NULL if the file does not set it. */
typedef struct {
    Brand brand;
    char *url, *sandbox;
    char *ca_file, *token_file; /* absolute paths */
    GPtrArray *allowed_hosts;
    bool consent;
    TryMode try_mode;
    bool takes_repositories, takes_pastes; /* both are false if `entries` is not set */
    char *entry_code;
    GPtrArray *files; /* arena.yaml, the logo and the style, if present; relative to the home */
} Settings;

/* Reads the home's arena.yaml. A missing arena.yaml gives empty settings. Error messages name the
 * file and the line. The files that `token_file` and `ca_file` name are checked for existence only
 * if `fetches` is true (the command fetches bots), because a restored backup lacks those files. */
bool settings_read(const char *home, bool fetches, Settings *settings, GError **error);
void settings_clear(Settings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_clear)

/* Returns true for a URL such as https://arena.example/path. */
bool is_public_url(const char *text);
