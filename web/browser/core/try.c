/* The entry points with which the page runs a try: reading the pasted answer, checking the bot, and
 * playing its matches. */
#include "fight.h"

#include "coach/include.h"
#include "coach/try.h"

/* A try, with the files, check and opponents that the page supplies over several calls. */
typedef struct {
    Try *try;
    SourceText *files;
    Checker checker;
    char **opponents;
} PageTry;

EXPORT PageTry *core_try(const Rules *rules, const char *text, bool verbatim) {
    PageTry *page = calloc(1, sizeof *page);
    page->try = try_new(rules, text, verbatim);
    page->checker = checker_begin(rules, false);
    return page;
}

EXPORT void core_free_try(PageTry *page) {
    try_free(page->try);
    source_texts_free(page->files);
    checker_clear(&page->checker);
    text_list_free(page->opponents);
    free(page);
}

static char *copy_or_null(const char *text) {
    return text ? strdup(text) : NULL;
}

/* Returns NULL if the answer has no usable code. The findings then say why. */
EXPORT char *core_code(const PageTry *page) {
    return copy_or_null(page->try->answer.code);
}

/* Returns true if `typed`, a pattern from `include:` in bot.yaml, matches the path. */
EXPORT bool core_includes(const char *typed, const char *path) {
    const char *trouble;
    OWNED char *pattern = include_clean(typed, &trouble);
    return pattern && include_names(pattern, path, false);
}

/* Adds one of the bot's Python files. The check searches these files for mistakes that have no
 * traceback. */
EXPORT void core_add_source(PageTry *page, const char *name, const char *text) {
    arrput(page->files, ((SourceText){.name = strdup(name), .text = strdup(text)}));
}

/* Returns NULL when the check is over, after adding the check's findings to the try. */
EXPORT Fight *core_next_check_match(PageTry *page) {
    if (checker_next(&page->checker))
        return fight_of_check_match(&page->checker);
    try_take_check(page->try,
                   check_report(&page->checker, page->files, page->try->answer.assumptions));
    return NULL;
}

EXPORT void core_end_check_match(Fight *check_match) {
    checker_end(check_match->checker, check_match->seats[0].own_us,
                check_match->seats[0].slowest_us);
    core_free_fight(check_match);
}

EXPORT bool core_loads(const PageTry *page) {
    return !page->checker.unloaded;
}

EXPORT void core_add_opponent(PageTry *page, const char *name) {
    arrput(page->opponents, strdup(name));
}

/* Returns the name of the try's rules, or NULL if they have none. */
EXPORT char *core_rules_name(const PageTry *page) {
    return copy_or_null(rules_name(&page->try->rules));
}

EXPORT void core_add_step(PageTry *page, const char *scale, const char *name, const char *about,
                          double rating) {
    if (!page->try->scale.name)
        page->try->scale.name = strdup(scale);
    scale_add_step(&page->try->scale, name, about, rating);
}

EXPORT char *core_rating(const PageTry *page) {
    char *rating = try_rating_json(page->try);
    return rating ? rating : strdup("null");
}

/* Adds a warning about a mistake in an opponent bot that the player supplied. */
EXPORT void core_warn_of_opponent(PageTry *page, const char *name, const char *message) {
    findings_add(&page->try->findings, (CheckFinding){.cause = "opponent",
                                                      .where = (char *)name,
                                                      .message = (char *)message,
                                                      .count = 1});
}

EXPORT int core_plan(PageTry *page, const char *name, bool are_default) {
    int count = try_plan(page->try, name, page->opponents, are_default);
    page->opponents = NULL;
    return count;
}

EXPORT int core_next_match(PageTry *page, int previous) {
    return try_next(page->try, previous);
}

EXPORT int core_opponent_of(const PageTry *page, int index) {
    return index / SIDES / page->try->card->seeds;
}

EXPORT Fight *core_match(const PageTry *page, int index, const char *python) {
    int seed = index / SIDES % page->try->card->seeds;
    return core_fight(&page->try->rules, seed, python);
}

/* Records the match's result. The try may take ownership of the replay, so afterwards the caller
 * may only free the fight. */
EXPORT void core_score(PageTry *page, int index, Fight *fight) {
    try_score(page->try, index, &fight->replay,
              (int64_t[]){fight->seats[0].own_us, fight->seats[1].own_us});
}

EXPORT char *core_findings(const PageTry *page) {
    return findings_to_json(page->try->findings);
}

/* Finishes the try, and returns its report. Finishing may add findings and a notice. */
EXPORT char *core_report(PageTry *page) {
    try_finish(page->try);
    return strdup(page->try->report);
}

EXPORT char *core_notice(const PageTry *page) {
    return copy_or_null(page->try->notice);
}
