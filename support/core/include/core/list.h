/* A "list" is a growable stb_ds array: a plain pointer that is NULL while empty, used with arrput,
 * arrlen and arrfree. The hash maps of stb_ds are not used, because an attacker could choose keys
 * that collide. */
#pragma once

#include <stb_ds.h>
#include <stdlib.h>
#include <sys/param.h> /* MIN and MAX */

/* Frees a list and each string in it. */
void text_list_free(char **texts);
/* Returns a new list that holds copies of the strings. */
char **text_list_copy(char *const *texts);

/* A set of strings, which are numbered in the order in which they were added. */
typedef struct {
    void *tree;
    const char **texts; /* a list, indexed by each string's number */
} TextSet;

/* Both return the string's number. text_set_find returns -1 if the string is not in the set. */
int text_set_find(const TextSet *set, const char *text);
int text_set_add(TextSet *set, const char *text);
void text_set_clear(TextSet *set);
