#include "coach/check.h"

#include "coach/report.h"
#include "core/json.h"

static CheckFinding copy_of(CheckFinding finding) {
    finding.where = strdup(*finding.where ? finding.where : "bot.py");
    finding.message = strdup(finding.message);
    return finding;
}

void findings_add(CheckFinding **findings, CheckFinding finding) {
    arrput(*findings, copy_of(finding));
}

void findings_add_problem(CheckFinding **findings, const AnswerProblem *problem) {
    OWNED char *message = text_format("the answer %s", problem->message);
    findings_add(findings, (CheckFinding){.is_error = true,
                                          .cause = problem->cause,
                                          .where = "",
                                          .message = message,
                                          .count = 1});
}

void findings_free(CheckFinding *findings) {
    for (int i = 0; i < arrlen(findings); i++) {
        free(findings[i].where);
        free(findings[i].message);
    }
    arrfree(findings);
}

/* Returns the finding's line number in bot.py, or 0 if it has none. */
static int finding_line(const CheckFinding *finding) {
    bool has_one = text_starts(finding->where, "bot.py:");
    return has_one ? (int)MIN(strtoull(strchr(finding->where, ':') + 1, NULL, 10), INT32_MAX) : 0;
}

/* True if the note warns of an unknown field, and an exception at the same location already
 * includes the warning's text. The caller then skips the warning, to report the mistake only
 * once. */
static bool is_told_by_a_fault(const NoteGroup *groups, const Note *note) {
    for (int i = 0; i < arrlen(groups) && note->cause == CAUSE_UNKNOWN_FIELD; i++) {
        const Note *fault = groups[i].first;
        if (fault->cause == CAUSE_EXCEPTION && strcmp(fault->where, note->where) == 0 &&
            strstr(fault->text, note->text))
            return true;
    }
    return false;
}

static bool is_error(Cause cause) {
    return cause_kind(cause) == NOTE_FAULT || cause == CAUSE_FACING_KEY ||
           cause == CAUSE_UNKNOWN_FIELD || cause == CAUSE_NOT_PORTABLE;
}

static void add_notes(CheckFinding **findings, const Checker *checker, bool errors) {
    NoteGroup *groups = notes_group(checker->notes->notes);
    for (int i = 0; i < arrlen(groups) && arrlen(*findings) < MOST_FINDINGS; i++) {
        const Note *note = groups[i].first;
        if (is_error(note->cause) == errors && !is_told_by_a_fault(groups, note))
            findings_add(findings, (CheckFinding){.is_error = errors,
                                                  .cause = CAUSE_NAMES[note->cause],
                                                  .where = (char *)note->where,
                                                  .message = (char *)note->text,
                                                  .count = cause_kind(note->cause) == NOTE_FAULT
                                                               ? groups[i].count
                                                               : 1});
    }
    arrfree(groups);
}

static void add_habits(CheckFinding **findings, const Checker *checker, const SourceText *files) {
    int64_t limit_us = checker->rules.tick_ms * INT64_C(1000);
    if (checker->slowest_us > limit_us / 2 && checker->slowest_us <= limit_us) {
        OWNED char *where = lines_find(files, "def decide");
        OWNED char *text =
            text_format("a call took %d ms, near the deadline of %d ms: do less on each tick, "
                        "or the call will be a fault on a slower server",
                        (int)(checker->slowest_us / 1000), checker->rules.tick_ms);
        findings_add(
            findings,
            (CheckFinding){
                .is_error = false, .cause = "slow", .where = where, .message = text, .count = 1});
    }
    if (checker->unsteady_tick >= 0) {
        OWNED char *where =
            lines_find(files, "^[^#]*(time\\w*\\(|_counter|monotonic|now\\(|urandom|"
                              "secrets\\.|uuid[0-9]|Random\\(\\)|seed\\(\\)|\\bid\\()");
        OWNED char *text = text_format(
            "it gave different answers to the same input, on tick %d, so its matches cannot be "
            "repeated: use `random`, which is seeded, and not the clock or the system's entropy",
            checker->unsteady_tick);
        findings_add(findings, (CheckFinding){.is_error = false,
                                              .cause = "unrepeatable",
                                              .where = where,
                                              .message = text,
                                              .count = 1});
    }
}

static void add_gaps(CheckFinding **findings, const SourceText *files) {
    for (int i = 0; i < arrlen(files) && arrlen(*findings) < MOST_FINDINGS; i++) {
        int line = answer_find_gap(files[i].text);
        OWNED char *where = text_format("%s:%d", files[i].name, line);
        if (line)
            findings_add(findings, (CheckFinding){.is_error = false,
                                                  .cause = "incomplete",
                                                  .where = where,
                                                  .message = SAYS_GAP,
                                                  .count = 1});
    }
}

CheckReport *check_report(const Checker *checker, const SourceText *files,
                          char *const *assumptions) {
    CheckReport *report = malloc(sizeof *report);
    *report = (CheckReport){
        .ok = false,
        .loads = !checker->unloaded,
        .cut_short = checker->cut_short && !checker->ended,
        .calls = checker->calls,
        .slowest_call_us = checker->slowest_us,
        .mean_call_us = MIN((checker->own_us - checker->loading_us) / MAX(checker->calls, 1),
                            checker->slowest_us),
        .rules = rules_title(&checker->rules)};
    add_notes(&report->findings, checker, true);
    report->ok = !report->findings;
    add_gaps(&report->findings, files);
    for (int i = 0; i < arrlen(assumptions); i++)
        findings_add(&report->findings, (CheckFinding){.is_error = false,
                                                       .cause = "left_out",
                                                       .where = "",
                                                       .message = assumptions[i],
                                                       .count = 1});
    add_notes(&report->findings, checker, false);
    add_habits(&report->findings, checker, files);
    return report;
}

/* An error counts as already known if a finding has the same cause and location. Messages are not
 * compared, because one mistake may give a different message each time, such as one with a
 * number. */
void findings_add_matches(CheckFinding **findings, const Scorecard *card) {
    for (int i = 0, errors = 0; i < arrlen(card->problems) && errors < MOST_FINDINGS; i++) {
        const Problem *problem = &card->problems[i];
        CheckFinding finding = {.is_error = true,
                                .cause = CAUSE_NAMES[problem->cause],
                                .where = *problem->where ? problem->where : "bot.py",
                                .message = problem->text,
                                .count = problem->count};
        bool known = false;
        for (errors = 0; errors < arrlen(*findings) && (*findings)[errors].is_error; errors++)
            known |= strcmp((*findings)[errors].cause, finding.cause) == 0 &&
                     strcmp((*findings)[errors].where, finding.where) == 0;
        if (is_error(problem->cause) && !known)
            arrins(*findings, errors, copy_of(finding));
    }
}

void check_report_free(CheckReport *report) {
    findings_free(report->findings);
    free(report);
}

char *findings_to_json(const CheckFinding *findings) {
    Collector json;
    put(collector_open(&json), "[");
    for (int i = 0; i < arrlen(findings); i++) {
        const CheckFinding *finding = &findings[i];
        put(json.out, i > 0 ? ",{" : "{");
        put_text(json.out, "\"level\":", finding->is_error ? "error" : "warning");
        put_text(json.out, ",\"cause\":", finding->cause);
        put_text(json.out, ",\"where\":", finding->where);
        if (finding_line(finding) > 0)
            put_number(json.out, ",\"line\":", finding_line(finding));
        else
            put(json.out, ",\"line\":null");
        put_text(json.out, ",\"message\":", finding->message);
        put_number(json.out, ",\"count\":", finding->count);
        put(json.out, "}");
    }
    put(json.out, "]");
    return collector_close(&json);
}
