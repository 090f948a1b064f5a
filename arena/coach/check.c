/* The bot plays short real matches against scripted opponents, so it meets no state that a match
 * could not give. It runs in both workers with one random seed: they must answer alike. */
#include "coach/check.h"

#include "engine/start.h"
#include "lines.h"
#include "replay/tally.h"
#include "sparring.h"
#include "support/text.h"

#include <string.h>

/* A slow bot gets fewer ticks. The budgets are of its own time, so a busy machine checks no less.
 */
enum {
    BOUT_TICKS = 120,
    BOUT_BUDGET_US = 120000,
    TOTAL_BUDGET_US = 600000,
    PORTABLE_MEMORY_MIB = 64,
    MOST_FINDINGS = 40
};

typedef struct {
    const Bot *bot;
    Rules rules;
    Scrutiny scrutiny;
    Replay *notes; /* holds only those */
    gint64 calls, own_us, slowest_us;
    bool unloaded;
    bool ended;     /* it cannot be played at all */
    bool cut_short; /* it was too slow to play one match to its end */
    int unsteady_tick;
} Checking;

static void take_note(void *context, const Note *note) {
    Checking *checking = context;
    if (note->side == 0 && note->cause != CAUSE_PRINT)
        replay_add_note(checking->notes, note);
}

static bool play_tick(Checking *checking, Workers *workers, Match *match, Style style,
                      uint64_t *random, GError **error) {
    int side = (int)style % SIDES;
    State own = match_state(match, side), other = match_state(match, 1 - side);
    Decision twins[SIDES], decisions[SIDES];
    if (!workers_decide(workers, (State[]){own, own}, twins, error))
        return false;
    checking->calls++;
    bool both_good = twins[0].conduct == CONDUCT_GOOD && twins[1].conduct == CONDUCT_GOOD;
    if (both_good && !action_equal(&twins[0].action, &twins[1].action) &&
        checking->unsteady_tick < 0 && match->result.faults[side] == 0)
        checking->unsteady_tick = own.tick;
    checking->ended = twins[0].conduct == CONDUCT_FATAL || twins[1].conduct == CONDUCT_FATAL;
    decisions[side] = twins[0];
    decisions[1 - side] = (Decision){sparring_action(style, &checking->rules, &other, random)};
    match_step(match, decisions);
    return true;
}

static bool spar(Checking *checking, Sandbox *sandbox, Style style, GError **error) {
    Program *program = checking->bot->program;
    WorkersPlan plan = {&checking->rules,   {program, program}, {style, style},
                        checking->scrutiny, take_note,          checking};
    bool unloaded[SIDES];
    g_autoptr(Workers) workers = workers_start(sandbox, &plan, unloaded, error);
    if (!workers)
        return false;
    checking->ended = checking->unloaded = unloaded[0] || unloaded[1];
    World start = start_from_seed(&checking->rules, style);
    Match match = match_begin(&checking->rules, &start);
    gint64 budget = workers_usage(workers, 0).own_us + BOUT_BUDGET_US;
    int most_ticks = style >= STYLE_ERRATIC ? 1000 : BOUT_TICKS; /* some reach the end match */
    for (uint64_t random = 0; !checking->ended && !match.over && match.result.ticks < most_ticks &&
                              workers_usage(workers, 0).own_us < budget;)
        if (!play_tick(checking, workers, &match, style, &random, error))
            return false;
    checking->cut_short &= !match.over && match.result.ticks < most_ticks;
    Usage usage[SIDES];
    if (!workers_finish(workers, usage, error))
        return false;
    checking->own_us += usage[0].own_us;
    checking->slowest_us = MAX(checking->slowest_us, usage[0].slowest_call_us);
    return true;
}

static void clear_finding(void *data) {
    CheckFinding *finding = data;
    g_free(finding->where);
    g_free(finding->message);
}

GArray *findings_new(void) {
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(CheckFinding));
    g_array_set_clear_func(findings, clear_finding);
    return findings;
}

static void add_finding(GArray *findings, const Bot *bot, bool is_error, const char *cause,
                        const char *where, const char *message, int count) {
    CheckFinding finding = {is_error, cause, bot_locate(bot, where), g_strdup(message), count};
    g_array_append_val(findings, finding);
}

/* Reading a field that does not exist often raises too, and that fault then says it all. */
static bool is_told_by_a_fault(const GArray *groups, const Note *note) {
    for (guint i = 0; i < groups->len && note->cause == CAUSE_UNKNOWN_FIELD; i++) {
        const Note *fault = g_array_index(groups, NoteGroup, i).first;
        if (fault->cause == CAUSE_EXCEPTION && g_str_equal(fault->where, note->where) &&
            strstr(fault->text, note->text))
            return true;
    }
    return false;
}

static bool is_error(Cause cause) {
    return cause_kind(cause) == NOTE_FAULT || cause == CAUSE_FACING_KEY ||
           cause == CAUSE_UNKNOWN_FIELD || cause == CAUSE_NOT_PORTABLE;
}

static void add_notes(GArray *findings, const Checking *checking, bool errors) {
    g_autoptr(GArray) groups = notes_group(checking->notes->notes);
    for (guint i = 0; i < groups->len && findings->len < MOST_FINDINGS; i++) {
        const NoteGroup *group = &g_array_index(groups, NoteGroup, i);
        Cause cause = group->first->cause;
        bool fault = cause_kind(cause) == NOTE_FAULT;
        if (is_error(cause) == errors && !is_told_by_a_fault(groups, group->first))
            add_finding(findings, checking->bot, errors, CAUSE_NAMES[cause], group->first->where,
                        group->first->text, fault ? group->count : 1);
    }
}

static void add_reach(void *context, const char *where, const char *path) {
    const CheckReport *report = context;
    g_autofree char *name = text_line(path, 200);
    g_autofree char *text =
        g_strdup_printf("%s is in the bot's folder but is no part of the bot, which plays without "
                        "it. To use it, list it under `include:` in bot.yaml, with every other "
                        "file that the bot needs beside bot.py",
                        name);
    if (report->findings->len < MOST_FINDINGS)
        add_finding(report->findings, report->bot, false, "not_included", where, text, 1);
}

static void add_habits(GArray *findings, const Checking *checking) {
    const Bot *bot = checking->bot;
    gint64 limit_us = checking->rules.tick_ms * 1000L;
    if (checking->slowest_us > limit_us / 2 && checking->slowest_us <= limit_us) {
        g_autofree char *where = lines_find(bot->program, "def decide");
        g_autofree char *text =
            g_strdup_printf("a call took %d ms, near the deadline of %d ms: do less on each tick, "
                            "or a slower server will fault it",
                            (int)(checking->slowest_us / 1000), checking->rules.tick_ms);
        add_finding(findings, bot, false, "slow", where, text, 1);
    }
    if (checking->unsteady_tick >= 0) {
        g_autofree char *where =
            lines_find(bot->program, "^[^#]*(time\\w*\\(|_counter|monotonic|now\\(|urandom|"
                                     "secrets\\.|uuid\\d|Random\\(\\)|seed\\(\\)|\\bid\\()");
        g_autofree char *text = g_strdup_printf(
            "it gave different answers to the same input, on tick %d, so its matches cannot be "
            "repeated: "
            "use `random`, which is seeded, and not the clock or the system's entropy",
            checking->unsteady_tick);
        add_finding(findings, bot, false, "unrepeatable", where, text, 1);
    }
}

CheckReport *check_bot(Sandbox *sandbox, const Bot *bot, const Rules *rules, bool portable,
                       GError **error) {
    g_autoptr(Replay) notes = replay_new();
    Checking checking = {bot,
                         *rules,
                         portable ? SCRUTINY_PORTABLE : SCRUTINY_FIELDS,
                         notes,
                         .cut_short = true,
                         .unsteady_tick = -1};
    if (portable)
        checking.rules.memory_mib = MIN(rules->memory_mib, PORTABLE_MEMORY_MIB);
    if (!sandbox_wait_ready(sandbox, error))
        return NULL;
    for (Style style = 0;
         style < STYLE_COUNT && !checking.ended && checking.own_us < TOTAL_BUDGET_US; style++)
        if (!spar(&checking, sandbox, style, error))
            return NULL;
    GArray *findings = findings_new();
    add_notes(findings, &checking, true);
    bool ok = findings->len == 0;
    for (guint i = 0; bot->assumptions && i < bot->assumptions->len; i++)
        add_finding(findings, bot, false, "left_out", "", bot->assumptions->pdata[i], 1);
    add_notes(findings, &checking, false);
    add_habits(findings, &checking);
    if (bot->warning)
        add_finding(findings, bot, false, "manifest", bot->warning_place, bot->warning, 1);
    CheckReport report = {bot,
                          ok,
                          !checking.unloaded,
                          checking.cut_short && !checking.ended,
                          checking.calls,
                          checking.slowest_us,
                          findings};
    lines_find_reaches(bot, add_reach, &report);
    return g_memdup2(&report, sizeof report);
}

/* One mistake may give other words each time, as when they quote a number. */
static gboolean add_problem(void *unused, void *found, void *context) {
    CheckReport *report = context;
    const Problem *problem = found;
    const char *cause = CAUSE_NAMES[problem->cause];
    g_autofree char *where = bot_locate(report->bot, problem->where);
    guint errors = 0;
    for (; errors < report->findings->len; errors++) {
        const CheckFinding *known = &g_array_index(report->findings, CheckFinding, errors);
        if (!known->is_error)
            break;
        if (g_str_equal(known->cause, cause) && g_str_equal(known->where, where))
            return FALSE;
    }
    if (!is_error(problem->cause))
        return FALSE;
    CheckFinding finding = {true, cause, g_steal_pointer(&where), g_strdup(problem->text),
                            problem->count};
    g_array_insert_val(report->findings, errors, finding);
    report->ok = false;
    return errors >= MOST_FINDINGS;
}

void check_add_practice(CheckReport *report, const Practice *practice) {
    g_tree_foreach(practice->problems, add_problem, report);
}

void check_report_free(CheckReport *report) {
    g_array_unref(report->findings);
    g_free(report);
}
