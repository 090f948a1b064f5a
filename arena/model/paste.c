#include "model/paste.h"

#include <stdlib.h>
#include <string.h>

void paste_free(Paste *paste) {
    g_free(paste->code);
    g_free(paste->name);
    g_free(paste->llm);
    g_free(paste->prompt);
    g_free(paste->key_hash);
    g_free(paste);
}

char *key_new(void) {
    unsigned words[4];
    arc4random_buf(words, sizeof words);
    return g_strdup_printf("%08x%08x%08x%08x", words[0], words[1], words[2], words[3]);
}

/* A key is 128 random bits, so a fast hash is as safe as a slow password hash. */
char *key_hash(const char *key) {
    g_autofree char *bare = g_ascii_strdown(strchr(key, '#') ? strrchr(key, '#') + 1 : key, -1);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, g_strstrip(bare), -1);
}
