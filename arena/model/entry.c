#include "model/entry.h"

#include "support/text.h"

#include <string.h>

enum { PROBLEM_MOST_CHARACTERS = 600 };

const char *const ENTRY_STATUS_NAMES[ENTRY_STATUSES] = {"entered", "played", "failed"};

static void free_entry(void *data) {
    Entry *entry = data;
    identity_clear(&entry->who);
    g_free(entry->bot_name);
    g_free(entry->url);
    g_free(entry->commit);
    g_free(entry->problem);
    g_free(entry);
}

GPtrArray *entries_new(void) {
    return g_ptr_array_new_with_free_func(free_entry);
}

Entry *entries_add(GPtrArray *entries) {
    Entry *entry = g_new0(Entry, 1);
    entry->standing = entry->twin = NOBODY;
    g_ptr_array_add(entries, entry);
    return entry;
}

void entry_fail(Entry *entry, const char *problem) {
    g_autofree char *first = g_strndup(problem, strcspn(problem, "\n"));
    entry->status = ENTRY_FAILED;
    entry->problem = text_line(first, PROBLEM_MOST_CHARACTERS);
}
