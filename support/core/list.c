#define STB_DS_IMPLEMENTATION
#include "core/list.h"

#include <search.h>
#include <string.h>

void text_list_free(char **texts) {
    for (int i = 0; i < arrlen(texts); i++)
        free(texts[i]);
    arrfree(texts);
}

char **text_list_copy(char *const *texts) {
    char **copy = NULL;
    for (int i = 0; i < arrlen(texts); i++)
        arrput(copy, strdup(texts[i]));
    return copy;
}

typedef struct {
    const char *text;
    int number;
    char kept[];
} Member;

static int compare_members(const void *a, const void *b) {
    return strcmp(((const Member *)a)->text, ((const Member *)b)->text);
}

int text_set_find(const TextSet *set, const char *text) {
    Member *const *found = tfind(&(Member){.text = text}, &set->tree, compare_members);
    return found ? (*found)->number : -1;
}

int text_set_add(TextSet *set, const char *text) {
    int known = text_set_find(set, text);
    if (known >= 0)
        return known;
    size_t size = strlen(text) + 1;
    Member *member = malloc(sizeof *member + size);
    *member = (Member){.text = memcpy(member->kept, text, size), .number = (int)arrlen(set->texts)};
    tsearch(member, &set->tree, compare_members);
    arrput(set->texts, member->text);
    return member->number;
}

void text_set_clear(TextSet *set) {
    tdestroy(set->tree, free);
    arrfree(set->texts);
    set->tree = NULL;
}
