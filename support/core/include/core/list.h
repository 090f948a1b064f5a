/* Arrays that grow are stb_ds's: a plain pointer, NULL while empty, with arrput, arrlen and
 * arrfree. Its hash maps are not used, since a stranger could choose keys that collide. */
#pragma once

#include <stb_ds.h>
#include <stdlib.h>
#include <sys/param.h> /* MIN and MAX */

/* Frees a list and each text in it. */
void text_list_free(char **texts);
/* Another list, with copies of the texts. */
char **text_list_copy(char *const *texts);

/* Texts that are each kept once, and numbered in the order in which they came. */
typedef struct {
    void *tree;
    const char **texts; /* a list */
} TextSet;

/* Each gives the text's number. The first gives -1 if the set lacks it. */
int text_set_find(const TextSet *set, const char *text);
int text_set_add(TextSet *set, const char *text);
void text_set_clear(TextSet *set);
