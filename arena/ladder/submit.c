#include "ladder/submit.h"

bool submit_fetched(Ledger *ledger, Lanes *lanes, const Submission *submission,
                    const Fetched *fetched, Registration *registration, GError **error) {
    const RepoUrl *repo = submission->request.repo;
    const Access *access = &submission->request.access;
    Candidate candidate = {.origin = {.repository = repo->repository,
                                      .branch = fetched->branch,
                                      .url = repo->url,
                                      .owner = repo->owner,
                                      .commit = fetched->commit,
                                      .ca_file = access->ca_file,
                                      .from_web = submission->submitter == SUBMITTER_WEB,
                                      .sender = submission->sender},
                           .bot = fetched->bot,
                           .submitter = submission->submitter,
                           .most_bots_of_owner = submission->most_bots_of_owner,
                           .withdrawn = fetched->withdrawn,
                           .on_default_branch = fetched->on_default_branch,
                           .adopted = submission->submitter == SUBMITTER_OPERATOR &&
                                      token_for(access->token, repo->host),
                           .branches = fetched->branches};
    return admit_bot(ledger, lanes, &candidate, registration, error);
}
/* Rejects a URL that names a commit or tag. If such URLs were allowed, a stranger could roll a bot
 * back or, on GitHub, give it the code of any fork. */
static bool fail_as_commit(const RepoUrl *repo, GError **error) {
    return fail(
        error, FAILURE_INPUT,
        "the URL names one commit or tag, and the ladder follows a branch: submit %s, or the "
        "link to one of its branches. A commit can play in `match`, `practice` and events",
        repo->url);
}

bool submit_check_repo_url(const RepoUrl *repo, GError **error) {
    return !repo->revision || fail_as_commit(repo, error);
}

static bool check_consent(const Bot *bot, const char *host, GError **error) {
    return !host || !bot ||
           (bot->arenas &&
            g_ptr_array_find_with_equal_func(bot->arenas, host, g_str_equal, NULL)) ||
           fail(error, FAILURE_INPUT,
                "this arena takes a bot only with its author's consent: add the line `arenas: "
                "[\"%s\"]` to bot.yaml",
                host);
}

bool submit_check_fetched(const RepoUrl *repo, const Fetched *fetched, GError **error) {
    return *fetched->branch || fail_as_commit(repo, error);
}

bool submit_bot(Ledger *ledger, Lanes *lanes, const Submission *submission,
                Registration *registration, GError **error) {
    const RepoUrl *repo = submission->request.repo;
    g_auto(Fetched) fetched = {0};
    FetchRequest request = submission->request;
    request.heeds_withdrawal = true;
    if (!submit_check_repo_url(repo, error) || !fetch_bot(&request, &fetched, error) ||
        !submit_check_fetched(repo, &fetched, error) ||
        !check_consent(fetched.bot, submission->consent_host, error))
        return false;
    if (submission->fetched)
        submission->fetched(submission->context, &fetched);
    return submit_fetched(ledger, lanes, submission, &fetched, registration, error);
}
