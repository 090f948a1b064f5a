/* The kinds of sandbox, and how to start the launcher of each kind. */
#pragma once

#include "host/launcher.h"
#include "sandbox/sandbox.h"

#define NOT_INSTALLED " is not installed"

typedef enum {
    SERVES_ANY_BOT, /* One launcher serves all bots, and confines each worker separately. */
    /* The launcher runs an outer sandbox, which is reused for a series of one bot's matches. */
    SERVES_ONE_BOT,
    SERVES_ONE_MATCH,
} Service;

typedef struct Kind Kind;
struct Kind {
    const char *pattern; /* A glob pattern that matches the names of this kind. */
    const char *mode;    /* The launcher's first argument. */
    /* Appends the launcher's program and first arguments to `words`. */
    bool (*command)(const Kind *kind, const char *name, GStrvBuilder *words, GError **error);
    Service service;
    Strength strength;
    bool is_standard;   /* A shard (a file of matches) may select it without the user's consent. */
    bool is_examined;   /* `doctor` tries this kind by default. */
    const char *remedy; /* Setup advice, if this kind needs more than user namespaces. */
    const char *caveat; /* A warning for the user. May be NULL. */
    /* How many times slower a bot may run than on the host. 0 means no slower. */
    int slowness;
};

/* Returns NULL if no kind matches the name. */
const Kind *kind_named(const char *name);

/* `modules` is a space-separated list of Python modules for the fork server to preload. */
Launcher *kind_start_launcher(const char *name, const char *modules, GError **error);
