#include "sandbox/program.h"

#include <string.h>

static void clear_file(void *data) {
    SourceFile *file = data;
    g_free(file->name);
    g_bytes_unref(file->content);
}

Program *program_new(void) {
    Program *program = g_new0(Program, 1);
    program->files = g_array_new(FALSE, FALSE, sizeof(SourceFile));
    g_array_set_clear_func(program->files, clear_file);
    return program;
}

void program_free(Program *program) {
    g_array_unref(program->files);
    g_bytes_unref(program->bytecode);
    g_free(program);
}

const SourceFile *program_file(const Program *program, guint index) {
    return &g_array_index(program->files, SourceFile, index);
}

void program_add(Program *program, const char *name, GBytes *content) {
    guint place = 0;
    while (place < program->files->len && strcmp(program_file(program, place)->name, name) < 0)
        place++;
    SourceFile file = {.name = g_strdup(name), .content = g_bytes_ref(content)};
    g_array_insert_val(program->files, place, file);
    program->size += g_bytes_get_size(content);
}

bool program_mentions(const Program *program, const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (guint i = 0; i < program->files->len; i++) {
        gsize size;
        const void *source = g_bytes_get_data(program_file(program, i)->content, &size);
        for (char **word = list; *word && size > 0; word++)
            if (memmem(source, size, *word, strlen(*word)))
                return true;
    }
    return false;
}

char *program_hash(const Program *program) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < program->files->len; i++) {
        const SourceFile *file = program_file(program, i);
        gsize size;
        const guchar *bytes = g_bytes_get_data(file->content, &size);
        g_autofree char *digits = g_strdup_printf("%zu", size);
        g_checksum_update(checksum, (const guchar *)file->name, (gssize)strlen(file->name) + 1);
        g_checksum_update(checksum, (const guchar *)digits, (gssize)strlen(digits) + 1);
        g_checksum_update(checksum, bytes, (gssize)size);
    }
    return g_strdup(g_checksum_get_string(checksum));
}
