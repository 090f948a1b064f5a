/* Implements `submit` and `bots`. */
#include "run.h"

#include "events/sign_ups.h"
#include "ladder/follow.h"
#include "ladder/paste.h"
#include "present/bots.h"
#include "support/stop.h"

#include <string.h>

typedef struct {
    Invocation *invocation;
    Lanes *lanes;
    Access access;
    json_t *bots; /* for --json */
    GPtrArray *problems;
} Run;

/* Plays the bot's placement matches, if wanted. Then prints the submission or, with --json, appends
 * it to `run->bots`. */
static bool place_and_report(const Run *run, const Registration *registration, bool wants_rank,
                             GError **error) {
    Ledger *ledger = run->invocation->ledger.ledger;
    g_auto(Placement) placement = {0};
    g_autoptr(GPtrArray) notices = texts_new();
    if (registration->warning)
        warning("%s", registration->warning);
    bool fights = wants_rank && !option_given(run->invocation, OPTION_NO_FIGHT) &&
                  !registration->bot->withdrawn;
    bool placed = !fights ||
                  place_bot(ledger, run->lanes,
                            &(PlacingPlan){.bot_id = registration->bot->who.id, .notices = notices},
                            &placement, error);
    notify_of_each(notices);
    if (placed && option_given(run->invocation, OPTION_JSON))
        json_array_append_new(run->bots, submission_json(registration, fights ? &placement : NULL,
                                                         ledger_home(ledger)));
    else if (placed)
        print_submission(registration, fights ? &placement : NULL);
    return placed;
}

static bool submit_one(const Run *run, const char *argument, GError **error) {
    g_auto(RepoUrl) repo = {0};
    g_auto(Registration) registration = {0};
    Submission submission = {
        .request = {.repo = &repo,
                    .branch = option_text(run->invocation, OPTION_BRANCH, NULL),
                    .revision = NULL,
                    .access = run->access}};
    return repo_url_parse(argument, &repo, error) &&
           submit_bot(run->invocation->ledger.ledger, run->lanes, &submission, &registration,
                      error) &&
           place_and_report(run, &registration, true, error);
}

static bool submit_arguments(const Run *run, GError **error) {
    Invocation *invocation = run->invocation;
    Failure worst = FAILURE_INPUT;
    for (int i = 0; i < invocation->argument_count && !stop_requested(); i++) {
        if (submit_one(run, invocation->arguments[i], error))
            continue;
        if (invocation->argument_count == 1)
            return false;
        worst = MAX(worst, failure_of(*error));
        texts_add(run->problems, "%s", (*error)->message);
        g_clear_error(error);
    }
    warn_of_each(run->problems);
    print_json(invocation,
               json_pack("{sO so}", "bots", run->bots, "problems", texts_json(run->problems)));
    return run->problems->len == 0 || fail(error, worst, "%u of %d submissions failed",
                                           run->problems->len, invocation->argument_count);
}

static Following begin_roster(const Run *run, const GPtrArray *sign_ups) {
    Following following = following_begin(sign_ups->len, run->access);
    for (guint i = 0; i < sign_ups->len; i++) {
        const SignUp *sign_up = sign_ups->pdata[i];
        RosterRow *row = &following.rows[i];
        if (sign_up->bot)
            repo_url_parse(sign_up->bot, &row->repo, &row->pooled.problem);
        else
            failure_set(&row->pooled.problem, FAILURE_INPUT, "%s", sign_up->problem);
    }
    return following;
}

static bool submit_row(const Run *run, Following *following, const GPtrArray *sign_ups, guint index,
                       json_t *rows, GError **error) {
    const SignUp *row = sign_ups->pdata[index];
    g_auto(Registration) registration = {0};
    g_autoptr(GError) problem = NULL;
    const char *who = row->bot ? row->bot : row->entrant;
    follow_row(following, run->invocation->ledger.ledger, run->lanes, index, &registration,
               &problem);
    bool is_named = !problem || !who || strstr(problem->message, who);
    if (problem)
        texts_add(run->problems, "%s%s%s", is_named ? "" : who, is_named ? "" : ": ",
                  problem->message);
    items_add(rows, "{so ss? so sb}", "row", text_json(row->bot), "id",
              registration.bot ? registration.bot->who.id : NULL, "problem",
              text_json(problem ? problem->message : NULL), "try_later",
              problem && failure_of(problem) == FAILURE_HOST);
    return !registration.bot ||
           place_and_report(run, &registration, registration.change != CODE_UNCHANGED, error);
}

static void report_roster(const Run *run, json_t *rows, const GPtrArray *withdrawn) {
    json_t *ids = json_array();
    for (guint i = 0; i < withdrawn->len; i++) {
        const Identity *who = &((SubmittedBot *)withdrawn->pdata[i])->who;
        json_array_append_new(ids, json_string(who->id));
        if (!option_given(run->invocation, OPTION_JSON))
            print_safely(stdout, "Withdrew %s (id %s), since the roster no longer has it.\n",
                         who->name, who->id);
    }
    warn_of_each(run->problems);
    print_json(run->invocation,
               json_pack("{sO so sO so}", "bots", run->bots, "problems", texts_json(run->problems),
                         "rows", rows, "withdrawn", ids));
}

static bool submit_roster(const Run *run, const GPtrArray *sign_ups, GError **error) {
    g_auto(Following) following = begin_roster(run, sign_ups);
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < sign_ups->len && !stop_requested(); i++)
        if (!submit_row(run, &following, sign_ups, i, rows, error))
            return false;
    /* Stop after an interruption. Otherwise the rows not yet reached would look as if they had been
     * removed from the roster, and their bots would be withdrawn. */
    if (stop_requested())
        return fail(error, FAILURE_HOST, "stopped");
    if (sign_ups->len > 0 && following.usable_rows == 0)
        return fail(error, FAILURE_INPUT,
                    "no row of the roster names a repository, so nothing was changed: %s",
                    (char *)run->problems->pdata[run->problems->len - sign_ups->len]);
    g_autoptr(GPtrArray) withdrawn =
        following_finish(&following, run->invocation->ledger.ledger, run->problems, error);
    if (withdrawn)
        report_roster(run, rows, withdrawn);
    return withdrawn != NULL;
}

static bool read_roster(const Invocation *invocation, GPtrArray *sign_ups, GPtrArray *problems,
                        GError **error) {
    g_autoptr(GPtrArray) notices = texts_new();
    SignUpFile file = {.path = option_text(invocation, OPTION_FROM, NULL),
                       .url_column = option_text(invocation, OPTION_URL_COLUMN, NULL),
                       .entrant_column = option_text(invocation, OPTION_ENTRANT_COLUMN, NULL),
                       .notices = notices,
                       .problems = problems};
    if ((file.path != NULL) == (invocation->argument_count > 0))
        return fail(error, FAILURE_USAGE,
                    "give either URLs or --from ROSTER.\nusage: botarena submit URL...\nexample: "
                    "botarena %s",
                    invocation->command->example);
    bool read = check_only_one(invocation, OPTION_FROM, OPTION_BRANCH, error) &&
                (!file.path || sign_ups_read(sign_ups, &file, error));
    notify_of_each(notices);
    return read;
}

bool run_submit(Invocation *invocation, GError **error) {
    Lookup lookup;
    g_autoptr(GPtrArray) sign_ups = sign_ups_new(), problems = texts_new();
    if (!read_roster(invocation, sign_ups, problems, error) ||
        !invocation_lookup(invocation, &lookup, error) || !invocation_ledger(invocation, error))
        return false;
    g_autoptr(Lanes) lanes = invocation_lanes(invocation);
    g_autoptr(json_t) bots = json_array();
    Run run = {.invocation = invocation,
               .lanes = lanes,
               .access = lookup.access,
               .bots = bots,
               .problems = problems};
    return invocation->argument_count > 0 ? submit_arguments(&run, error)
                                          : submit_roster(&run, sign_ups, error);
}

static bool renew_key(Invocation *invocation, const char *word, GError **error) {
    invocation->ledger.access = HOME_CHANGE;
    g_autofree char *repo = option_base_url(invocation, error);
    Ledger *ledger = repo ? invocation_ledger(invocation, error) : NULL;
    g_autoptr(SubmittedBot) bot = ledger ? lookup_submitted(ledger, word, error) : NULL;
    g_autofree char *key = bot ? paste_renew_key(ledger, bot, error) : NULL;
    if (key && !print_json(invocation,
                           json_pack("{so ss}", "bots",
                                     json_pack("[o]", bot_json(bot, FOR_OPERATOR)), "key", key)))
        print_safely(stdout,
                     "The old link of %s (id %s) no longer works. Give its author this "
                     "one%s:\n%s" PRIVATE_LINK "%s\n",
                     bot->who.name, bot->who.id, *repo ? "" : ", after the arena's address", repo,
                     key);
    return key != NULL;
}

bool run_bots(Invocation *invocation, GError **error) {
    if (option_given(invocation, OPTION_NEW_KEY))
        return renew_key(invocation, option_text(invocation, OPTION_NEW_KEY, NULL), error);
    Ledger *ledger = invocation_ledger(invocation, error);
    g_autoptr(GPtrArray) bots = ledger ? ledger_list_bots(ledger) : NULL;
    if (!ledger || !ledger_ok(ledger, error))
        return false;
    if (print_json(invocation, json_pack("{so}", "bots", bots_json(bots))))
        return true;
    if (bots->len == 0)
        puts("No bots yet. Add one: botarena submit https://github.com/OWNER/REPOSITORY");
    else
        print_bots(bots);
    return true;
}
