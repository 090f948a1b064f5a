#include "coach/include.h"

#include "core/list.h"
#include "core/text.h"

#include <fnmatch.h>

/* Splits the text in place, and returns a NULL-terminated list of its parts. */
static char **split(char *text, const char *separators) {
    char **parts = NULL;
    do
        arrput(parts, strsep(&text, separators));
    while (arrlast(parts));
    return parts;
}

char *include_clean(const char *typed, const char **trouble) {
    OWNED char *copy = strdup(typed);
    char **parts = split(copy, "/\\"), *clean = calloc(strlen(typed) + 2, 1), *end = clean;
    int deep = 0, climbs = 0;
    for (char **part = parts; *part; part++) {
        deep += strcmp(*part, "**") == 0;
        climbs += strcmp(*part, "..") == 0;
        if (**part && strcmp(*part, ".") != 0)
            end = stpcpy(stpcpy(end, *clean ? "/" : ""), *part);
    }
    arrfree(parts);
    *trouble = strchr("/\\", typed[0]) || climbs
                   ? "must be inside the bot's folder, as in data/weights.json"
               : deep > 1                      ? "may have ** only once"
               : end - clean > PATH_MOST_BYTES ? "is longer than 200 bytes"
                                               : NULL;
    if (!*clean)
        *clean = '*';
    if (!*trouble)
        return clean;
    free(clean);
    return NULL;
}

static bool parts_match(char **pattern, char **path, bool is_folder) {
    for (; *pattern && *path; pattern++, path++)
        if (strcmp(*pattern, *path) != 0 && fnmatch(*pattern, *path, 0) != 0)
            return false;
    return !*pattern || is_folder;
}

bool include_names(const char *pattern, const char *path, bool is_folder) {
    if (path[0] == '.' || strstr(path, "/.") || strstr(path, "__pycache__"))
        return false;
    OWNED char *pattern_copy = strdup(pattern), *path_copy = strdup(path);
    char **wanted = split(pattern_copy, "/"), **parts = split(path_copy, "/");
    int deep = 0, count = (int)arrlen(parts) - 1;
    while (wanted[deep] && strcmp(wanted[deep], "**") != 0)
        deep++;
    bool has_stars = wanted[deep];
    wanted[deep] = NULL; /* ends the first part of the pattern at the ** */
    bool starts = parts_match(wanted, parts, is_folder), ends = !has_stars;
    for (int rest = MIN(deep, count); starts && !ends && rest <= count; rest++)
        ends = parts_match(wanted + deep + 1, parts + rest, is_folder);
    arrfree(wanted);
    arrfree(parts);
    return starts && ends;
}
