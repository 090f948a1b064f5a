/* Which jobs may start, and how many a visitor may add. */
#include "ledger/jobs.h"
#include "server/queue.h"
#include "server/quotas.h"

#include "homes.h"

static Job *try_of(const char *sender) {
    static Job jobs[64];
    static char ids[G_N_ELEMENTS(jobs)][4];
    static guint count;
    guint index = count++ % G_N_ELEMENTS(jobs);
    snprintf(ids[index], sizeof ids[index], "%u", index);
    jobs[index] = (Job){.id = ids[index], .kind = JOB_TRY, .sender = (char *)sender};
    return &jobs[index];
}

static bool start(GArray *running, const Job *job, int tier) {
    bool may = queue_may_start(running, job, tier);
    if (may)
        g_array_append_vals(running, &(RunningJob){.job = job, .tier = tier}, 1);
    return may;
}

static GArray *none_running(void) {
    return g_array_new(FALSE, FALSE, sizeof(RunningJob));
}

TEST(a_job_waits_only_for_its_own_kind_and_tier) {
    g_autoptr(GArray) running = none_running();
    for (const char *sender = "abcd"; *sender; sender++)
        assert_true(start(running, try_of(sender), 0));
    assert_false(start(running, try_of("e"), 0));
    assert_true(start(running, try_of("e"), 2));
    assert_false(start(running, try_of("f"), 2));
    assert_true(queue_may_start(running, &(Job){.id = "x", .kind = JOB_CHALLENGE}, 0));
}

TEST(a_sender_gets_two_places_and_two_more_when_those_turn_slow) {
    g_autoptr(GArray) running = none_running();
    for (guint slow = 0; slow <= 2; slow += 2) {
        assert_true(start(running, try_of("a"), 0) && start(running, try_of("a"), 0));
        assert_false(start(running, try_of("a"), 0));
        for (guint i = slow; i < running->len; i++)
            g_array_index(running, RunningJob, i).tier = 3;
    }
    assert_false(start(running, try_of("a"), 0));
    assert_true(start(running, try_of("b"), 0));
}

TEST(a_job_and_a_repository_are_never_in_hand_twice) {
    g_autoptr(GArray) running = none_running();
    Job first = {.id = "1", .submission.repository = "r"}, second = first;
    assert_true(start(running, &first, 0));
    second.id = "2";
    assert_false(start(running, &second, 0));
    first.bot_id = "registered";
    assert_false(start(running, &first, 0));
    assert_true(start(running, &second, 0));
}

TEST(slow_fetches_leave_their_places_up_to_a_limit) {
    g_autoptr(GArray) running = none_running();
    for (Job *job = try_of(NULL); running->len < 20; job = try_of(NULL)) {
        job->kind = JOB_SUBMIT;
        if (!start(running, job, 0))
            break;
        g_array_index(running, RunningJob, running->len - 1).awaits_fetch = true;
    }
    assert_int_equal(running->len, 12);
}

typedef struct {
    Ledger *ledger;
    ServerSettings settings;
    Server server;
} Arena;

static void arena_clear(Arena *arena) {
    g_clear_pointer(&arena->server.hourly, rate_limit_free);
    g_clear_pointer(&arena->server.daily, rate_limit_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_clear)

/* Adds the job if the quota allows it. A submission is a pasted one. */
static RefusalKind ask(Arena *arena, JobKind kind, const char *address, const char *entry_code) {
    if (!arena->server.hourly)
        arena->server = (Server){.settings = &arena->settings,
                                 .hourly = rate_limit_new(3600),
                                 .daily = rate_limit_new(86400)};
    Visitor visitor = {.server = &arena->server,
                       .visit.ledger = arena->ledger,
                       .address = address,
                       .entry_code = entry_code};
    g_autofree char *subject = ledger_new_id(16);
    Job wanted = {.kind = kind, .sender = (char *)address, .subject = subject};
    if (!quota_take(&visitor, &wanted, NULL))
        return visitor.refusal.kind;
    ledger_begin(ledger_of_kind(arena->ledger, kind));
    job_free(ledger_add_job(arena->ledger, &wanted, NULL));
    assert_true(ledger_commit(ledger_of_kind(arena->ledger, kind), NULL));
    return REFUSAL_NONE;
}

HOME_TEST(one_address_may_fill_half_of_the_queue_of_tries) {
    g_auto(Arena) arena = {.ledger = *state,
                           .settings = {.longest_queue = 4, .jobs_an_hour = 9, .tries_an_hour = 9}};
    for (const char *address = "ab"; *address; address++) {
        assert_int_equal(ask(&arena, JOB_TRY, address, NULL), REFUSAL_NONE);
        assert_int_equal(ask(&arena, JOB_TRY, address, NULL), REFUSAL_NONE);
        assert_int_not_equal(ask(&arena, JOB_TRY, address, NULL), REFUSAL_NONE);
    }
    assert_int_equal(ask(&arena, JOB_TRY, "c", NULL), REFUSAL_BUSY);
    assert_int_equal(ask(&arena, JOB_CHALLENGE, "ab", NULL), REFUSAL_NONE);
}

HOME_TEST(tries_and_challenges_have_separate_hourly_quotas) {
    g_auto(Arena) arena = {
        .ledger = *state, .settings = {.longest_queue = 99, .jobs_an_hour = 1, .tries_an_hour = 1}};
    for (JobKind kind = JOB_CHALLENGE; kind <= JOB_TRY; kind++) {
        assert_int_equal(ask(&arena, kind, "a", NULL), REFUSAL_NONE);
        assert_int_equal(ask(&arena, kind, "a", NULL), REFUSAL_TOO_MANY);
        assert_int_equal(ask(&arena, kind, "b", NULL), REFUSAL_NONE);
    }
}

HOME_TEST(the_entry_code_gives_a_shared_address_twenty_times_the_quota) {
    g_auto(Arena)
        arena = {.ledger = *state,
                 .settings = {.entry_code = "Maple", .longest_queue = 99, .jobs_an_hour = 1}};
    assert_int_equal(ask(&arena, JOB_CHALLENGE, "a", "wrong"), REFUSAL_NONE);
    assert_int_equal(ask(&arena, JOB_CHALLENGE, "a", "wrong"), REFUSAL_TOO_MANY);
    for (int i = 0; i < 20; i++)
        assert_int_equal(ask(&arena, JOB_CHALLENGE, "a", " maple"), REFUSAL_NONE);
    assert_int_equal(ask(&arena, JOB_CHALLENGE, "a", "maple"), REFUSAL_TOO_MANY);
}

HOME_TEST(an_address_may_paste_only_a_few_new_bots_a_day) {
    g_auto(Arena) arena = {
        .ledger = *state,
        .settings = {.most_pasted = 9, .bots_of_owner = 1, .jobs_an_hour = 9, .longest_queue = 9}};
    assert_int_equal(ask(&arena, JOB_SUBMIT, "a", NULL), REFUSAL_NONE);
    assert_int_equal(ask(&arena, JOB_SUBMIT, "a", NULL), REFUSAL_TOO_MANY);
    assert_int_equal(ask(&arena, JOB_SUBMIT, "b", NULL), REFUSAL_NONE);
}
