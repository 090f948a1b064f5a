#include "cli/commands.h"

#include "web/site.h"

bool run_site(Invocation *invocation, GError **error) {
    g_autofree char *base_url = option_base_url(invocation, error);
    g_autoptr(GPtrArray) problems = texts_new();
    SitePlan plan = {invocation->arguments[0], base_url,
                     (int)option_number(invocation, OPTION_REPLAYS, 5),
                     option_given(invocation, OPTION_FORCE), problems};
    g_autoptr(json_t) counts = base_url && invocation_ledger(invocation, error)
                                   ? site_write(invocation->ledger, &plan, error)
                                   : NULL;
    warn_of_each(problems);
    json_object_set_new(counts, "problems", texts_json(problems));
    if (counts && !print_json(invocation, json_incref(counts)) &&
        !option_given(invocation, OPTION_QUIET))
        print_safely(stdout,
                     "%s/index.html: %.0f files written, %.0f unchanged and %.0f removed, with "
                     "%.0f replays.\n",
                     plan.folder, row_number(counts, "written"), row_number(counts, "unchanged"),
                     row_number(counts, "removed"), row_number(counts, "matches"));
    return counts != NULL;
}
