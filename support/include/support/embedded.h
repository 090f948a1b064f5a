/* Files built into a program by botarena_embed() in packaging/cmake/Embed.cmake. */
#pragma once

#include <stddef.h>

/* An array of EmbeddedFile ends with an entry whose name is NULL. */
typedef struct {
    const char *name;
    const char *data; /* NUL-terminated; `size` does not count the NUL */
    size_t size;
} EmbeddedFile;

/* Returns NULL if the table has no such file. */
const EmbeddedFile *embedded_find(const EmbeddedFile *table, const char *name);
