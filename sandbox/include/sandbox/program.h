/* A bot's Python files and data files, named by their paths. Outside a worker, they are treated
 * only as bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { PROGRAM_MOST_SIBLINGS = 64, PROGRAM_MOST_FILES = 256, PROGRAM_MOST_BYTES = 1 << 20 };

typedef struct {
    char *name;
    GBytes *content;
} SourceFile;

typedef struct {
    GArray *files; /* An array of SourceFile, sorted by name. */
    gsize size;
    /* Compiled by the bot's first worker, and sent only to later workers of the same bot. */
    GBytes *bytecode;
} Program;

Program *program_new(void);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

void program_add(Program *program, const char *name, GBytes *content);
const SourceFile *program_file(const Program *program, guint index);

/* Returns true if any file contains any of `words`, a space-separated list. */
bool program_mentions(const Program *program, const char *words);

/* Returns one SHA-256, in hex, of all the files. Each file contributes its name, a NUL, its size in
 * decimal, a NUL and its bytes. */
char *program_hash(const Program *program);
