/* A bot's Python files and data, by their paths. Outside a worker they are only ever bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { PROGRAM_MOST_SIBLINGS = 64, PROGRAM_MOST_FILES = 256, PROGRAM_MOST_BYTES = 1 << 20 };

typedef struct {
    char *name;
    GBytes *content;
} SourceFile;

typedef struct {
    GArray *files; /* of SourceFile, sorted by name */
    gsize size;
    GBytes *bytecode; /* from the bot's first worker, and for its later workers alone */
} Program;

Program *program_new(void);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

void program_add(Program *program, const char *name, GBytes *content);
const SourceFile *program_file(const Program *program, guint index);

/* True if any file holds any of these words, which have spaces between them. */
bool program_mentions(const Program *program, const char *words);

/* The SHA-256, in hex, of each file's name, a NUL, its size in decimal, a NUL and its bytes. */
char *program_hash(const Program *program);
