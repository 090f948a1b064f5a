/* Implements `prune` and `backup`. */
#include "run.h"

#include "ledger/backup.h"
#include "ledger/prune.h"
#include "support/text.h"

#include <time.h>

bool run_prune(Invocation *invocation, GError **error) {
    double age = 1e15, size = 1e18;
    Pruned pruned = {0};
    if (!option_amount(invocation, OPTION_OLDER_THAN, &age, error) ||
        !option_amount(invocation, OPTION_MAX_SIZE, &size, error) ||
        !invocation_ledger(invocation, error) ||
        !ledger_prune(invocation->ledger.ledger, time(NULL) - (gint64)age, (gint64)size, &pruned,
                      error))
        return false;
    if (pruned.unknown > 0)
        fprintf(stderr,
                "warning: kept %" G_GINT64_FORMAT
                " replay%s that the ledger does not know. A run was killed, or "
                "this ledger is an older copy\n",
                pruned.unknown, plural(pruned.unknown));
    if (print_json(invocation,
                   json_pack("{sI sI sI sI sI}", "removed", (json_int_t)pruned.removed,
                             "removed_bytes", (json_int_t)pruned.removed_bytes, "strays",
                             (json_int_t)pruned.strays, "kept", (json_int_t)pruned.kept,
                             "kept_bytes", (json_int_t)pruned.kept_bytes)) ||
        option_given(invocation, OPTION_QUIET))
        return true;
    g_autofree char *removed =
        g_format_size_full((guint64)pruned.removed_bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *kept = g_format_size_full((guint64)pruned.kept_bytes, G_FORMAT_SIZE_IEC_UNITS);
    printf("Removed %" G_GINT64_FORMAT " replay%s (%s) and %" G_GINT64_FORMAT
           " stray file%s. Kept %" G_GINT64_FORMAT " (%s), and every result.\n",
           pruned.removed, plural(pruned.removed), removed, pruned.strays, plural(pruned.strays),
           pruned.kept, kept);
    if (!option_given(invocation, OPTION_OLDER_THAN) && !option_given(invocation, OPTION_MAX_SIZE))
        puts("To remove replays, give --older-than or --max-size.");
    return true;
}

bool run_backup(Invocation *invocation, GError **error) {
    const char *path = invocation->arguments[0];
    g_autoptr(GPtrArray) problems = texts_new();
    Packed packed = {.problems = problems};
    bool saved = invocation_ledger(invocation, error) &&
                 ledger_backup(invocation->ledger.ledger,
                               &(BackupPlan){.path = path,
                                             .forced = option_given(invocation, OPTION_FORCE),
                                             .files = invocation->settings.files},
                               &packed, error);
    g_autofree char *set_aside = packed.set_aside;
    if (set_aside)
        warning("%" G_GINT64_FORMAT
                " replays of the earlier backup have been pruned since, so that backup is kept as "
                "%s. Remove that file if you meant to prune them",
                packed.dropped, set_aside);
    else if (packed.dropped > 0 && !option_given(invocation, OPTION_QUIET))
        notice("the earlier backup had %" G_GINT64_FORMAT
               " more replay%s, which a prune has removed",
               packed.dropped, plural(packed.dropped));
    if (!saved)
        return false;
    gint64 replays = packed.replays;
    warn_of_each(problems);
    if (problems->len > 0)
        fprintf(stderr,
                "warning: %" G_GINT64_FORMAT " replays are missing and %" G_GINT64_FORMAT
                " damaged; `botarena verify --all` names them\n",
                packed.missing, packed.damaged);
    if (!print_json(invocation,
                    json_pack("{so sI so sI sI sI}", "file", text_json(path), "dropped",
                              (json_int_t)packed.dropped, "set_aside", text_json(set_aside),
                              "replays", (json_int_t)replays, "missing", (json_int_t)packed.missing,
                              "damaged", (json_int_t)packed.damaged)) &&
        !option_given(invocation, OPTION_QUIET))
        print_safely(stdout,
                     "Saved the ledger and %" G_GINT64_FORMAT
                     " replay%s to %s.\nTo restore, copy it to ledger.db in an empty home.\n",
                     replays, plural(replays), path);
    return true;
}
