/* Reads any bytes as each of a git host's two answers, and uses all that the parser vouches for. */
#include "helper/protocol.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define OPENING "001e# service=git-upload-pack\n0000"

static void use_references(const GString *answer) {
    g_auto(References) references = {0};
    if (!references_parse(answer, &references, NULL))
        return;
    g_autoptr(GPtrArray) commits = g_ptr_array_new();
    for (guint i = 0; i < references.branches->len; i++) {
        g_autofree char *name = g_strconcat("refs/heads/", references.branches->pdata[i], NULL);
        char *commit = g_hash_table_lookup(references.commits, name);
        if (!commit || strlen(commit) != COMMIT_DIGITS || !looks_like_commit(commit))
            abort();
        g_ptr_array_add(commits, commit);
    }
    if (references.standard && strlen(references.standard) > answer->len)
        abort();
    g_string_free(wants_request(&references, commits, false), TRUE);
}

/* Each line gets its true length, which chance would seldom find. */
static GString *framed(const uint8_t *bytes, size_t size) {
    GString *answer = g_string_new(OPENING);
    for (size_t start = 0, end = 0; end < size; end++) {
        if (bytes[end] != '\n')
            continue;
        g_string_append_printf(answer, "%04zx", end + 1 - start + 4);
        g_string_append_len(answer, (const char *)bytes + start, (gssize)(end + 1 - start));
        start = end + 1;
    }
    return answer;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autoptr(GString) raw = g_string_new_len((const char *)bytes, (gssize)size);
    g_autoptr(GString) lines = framed(bytes, size);
    const GString *answers[] = {raw, lines};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        use_references(answers[i]);
        g_autoptr(GString) pack = wants_read_pack(answers[i], NULL);
        if (pack && (pack->len > answers[i]->len || !g_str_has_prefix(pack->str, "PACK")))
            abort();
    }
    return 0;
}
