#include "migrate_tries.h"

#include "sql.h"

#include <stdio.h>

enum { FOLDER_DIGITS = 16 };

static char *read_text(const char *folder, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, error);
    return text;
}

static void move_replays(const char *folder, const char *destination) {
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *from = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *to = g_build_filename(destination, names->pdata[i], NULL);
        if (g_str_has_suffix(from, ".json.gz"))
            rename(from, to);
    }
}

static bool migrate_folder(Ledger *tries, const char *folder, GError **error) {
    g_autoptr(GError) unreadable = NULL;
    g_autofree char *try = read_text(folder, "try.json", &unreadable);
    g_autofree char *answer = read_text(folder, "answer", NULL);
    if (!try && !g_error_matches(unreadable, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return true;
    ledger_begin(tries);
    if (sql_run(tries, SQL("is_unmigrated_try", BIND(try, try)))) {
        sql_run(tries, SQL("migrate_try", BIND(try, try)));
        sql_run(tries, SQL("migrate_try_answer", BIND(try, try), BIND(answer, answer)));
        sql_run(tries, SQL("migrate_try_rules"));
        sql_run(tries, SQL("migrate_try_sources", BIND(try, try)));
        sql_run(tries, SQL("migrate_try_matches", BIND(try, try)));
        sql_run(tries, SQL("migrate_try_sides", BIND(try, try)));
    }
    if (!ledger_commit(tries, error))
        return false;
    move_replays(folder, tries->home);
    folder_remove(folder);
    return true;
}

bool migrate_tries(Ledger *tries, GError **error) {
    g_autoptr(GPtrArray) names = folder_list(tries->home, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *folder = g_build_filename(tries->home, name, NULL);
        bool is_try = strspn(name, "0123456789abcdef") == FOLDER_DIGITS && !name[FOLDER_DIGITS];
        if (is_try && !migrate_folder(tries, folder, error))
            return false;
    }
    return true;
}
