/* The kinds of sandbox, and how each one's launcher is started. */
#pragma once

#include "host/launcher.h"
#include "sandbox/sandbox.h"

#define NOT_INSTALLED " is not installed"

typedef enum {
    SERVES_ANY_BOT, /* its launcher confines each worker apart */
    SERVES_ONE_BOT, /* its launcher is an outer sandbox, which lasts for a run of one bot's matches
                     */
    SERVES_ONE_MATCH,
} Service;

typedef struct Kind Kind;
struct Kind {
    const char *pattern; /* of its names, in which * is anything */
    const char *mode;    /* its launcher's first argument */
    /* Gives that launcher's program and first arguments. */
    bool (*command)(const Kind *kind, const char *name, GStrvBuilder *words, GError **error);
    Service service;
    Strength strength;
    bool is_standard;   /* a file may ask for it */
    bool is_examined;   /* `doctor` tries it by default */
    const char *remedy; /* if it needs more than user namespaces */
    const char *caveat; /* if it is not what it seems */
    int slowness;       /* how many times as long a bot may need in it, if not the same */
};

/* NULL if there is none of that name. */
const Kind *kind_named(const char *name);

/* The modules, with spaces between them, are for its fork server to preload. */
Launcher *kind_start_launcher(const char *name, const char *modules, GError **error);
