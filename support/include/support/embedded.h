/* Files built into a program by botarena_embed() in cmake/Embed.cmake. */
#pragma once

#include <stddef.h>

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name;
    const char *data; /* a NUL follows it */
    size_t size;
} EmbeddedFile;

/* NULL if the table has no such file. */
const EmbeddedFile *embedded_find(const EmbeddedFile *table, const char *name);
