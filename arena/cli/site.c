#include "run.h"

#include "pages/browser_files.h"
#include "pages/site.h"

/* GitHub Pages limits a site to 1 GB. */
enum { USUAL_MOST_BYTES = 900 << 20 };

static bool has_tries(const Invocation *invocation) {
    g_autoptr(GError) lack = NULL;
    if (invocation->settings.try_mode != TRIES_OFF && !browser_files_check(&lack))
        warning("the site has no try.html, since %s. `try: off` in " SETTINGS_FILE
                " leaves the page out without this warning",
                lack->message);
    return invocation->settings.try_mode != TRIES_OFF && !lack;
}

bool run_site(Invocation *invocation, GError **error) {
    g_autofree char *base_url = option_base_url(invocation, error);
    g_autoptr(GPtrArray) problems = texts_new();
    SitePlan plan = {.folder = invocation->arguments[0],
                     .base_url = base_url,
                     .replays_a_bot = (int)option_number(invocation, OPTION_REPLAYS, 5),
                     .forced = option_given(invocation, OPTION_FORCE),
                     .drops_old = option_given(invocation, OPTION_DROP_OLD),
                     .problems = problems,
                     .brand = &invocation->settings.brand,
                     .entry_url = option_text(invocation, OPTION_ENTRY_URL, NULL),
                     .most_bytes = USUAL_MOST_BYTES,
                     .has_tries = has_tries(invocation)};
    if (plan.entry_url && !is_public_url(plan.entry_url))
        return fail(error, FAILURE_USAGE,
                    "--entry-url takes a web address, such as https://forms.example/enter");
    SiteCounts counts;
    bool written = base_url &&
                   option_amount(invocation, OPTION_MAX_SIZE, &plan.most_bytes, error) &&
                   invocation_ledger(invocation, error) &&
                   site_write(invocation->ledger.ledger, &plan, &counts, error);
    warn_of_each(problems);
    if (written && counts.left_out > 0 && !option_given(invocation, OPTION_QUIET))
        notice("%d replay%s left out, to keep within --max-size", counts.left_out,
               counts.left_out == 1 ? " is" : "s are");
    if (written &&
        !print_json(invocation,
                    json_pack("{si si si si so}", "written", counts.written, "unchanged",
                              counts.unchanged, "removed", counts.removed, "matches",
                              counts.matches, "problems", texts_json(problems))) &&
        !option_given(invocation, OPTION_QUIET))
        print_safely(
            stdout,
            "%s/index.html: %d files written, %d unchanged and %d removed, with %d replays.\n",
            plan.folder, counts.written, counts.unchanged, counts.removed, counts.matches);
    return written;
}
