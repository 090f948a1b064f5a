#include "homes.h"
#include "ledger/events.h"
#include "ledger/jobs.h"
#include "ledger/seasons.h"
#include "ledger/sources.h"

static void record_between(Ledger *ledger, const char *a_name, const char *b_name, const char *id) {
    Rules rules = rules_standard();
    g_autoptr(Bot) a = bot_of(a_name, a_name);
    g_autoptr(Bot) b = bot_of(b_name, b_name);
    record(ledger, played((MatchPlan){{a, b}, &rules}, WINNER_A, id), KIND_SINGLE);
}

HOME_TEST(a_match_is_read_as_it_was_written) {
    Rules rules = rules_standard();
    g_autoptr(Bot) a = bot_of("Zoë'); --", "a");
    g_autoptr(Bot) b = bot_of("other", "b");
    PlayedMatch match =
        played((MatchPlan){{a, b}, &rules, 9007199254740991}, WINNER_B, "0123456789ab");
    match.result = (Result){WINNER_B, REASON_FORFEIT, 17, {2.5, 99}, {5, 1}};
    match.usage[1] = (Usage){.cpu_us = 11, .slowest_call_us = 22, .peak_memory_kib = 33};
    record(*state, match, KIND_CHALLENGE);
    g_autoptr(MatchRecord) read = ledger_find_match(*state, match.id, NULL);
    assert_true(result_equal(&read->result, &match.result));
    assert_int_equal(read->seed, match.plan.seed);
    assert_int_equal(read->kind, KIND_CHALLENGE);
    assert_string_equal(read->python, match.python);
    assert_string_equal(read->sides[0].who.name, a->name);
    assert_string_equal(read->sides[1].who.source_hash, b->source_hash);
    const Usage *usage = &read->sides[1].usage;
    assert_true(usage->cpu_us == 11 && usage->slowest_call_us == 22 &&
                usage->peak_memory_kib == 33);
}

HOME_TEST(the_start_of_an_id_finds_a_match_unless_two_share_it) {
    record_between(*state, "a", "b", "abcdef000000");
    record_between(*state, "a", "b", "abcde1000000");
    g_autoptr(GError) error = NULL;
    g_autoptr(MatchRecord) found = ledger_find_match(*state, "abcdef", NULL);
    assert_string_equal(found->id, "abcdef000000");
    assert_null(ledger_find_match(*state, "abcde", &error));
    assert_non_null(error);
    assert_null(ledger_find_match(*state, "ffffff", NULL));
}

HOME_TEST(matches_are_listed_newest_first_and_by_either_side) {
    record_between(*state, "a", "b", "1");
    record_between(*state, "b", "c", "2");
    record_between(*state, "c", "a", "3");
    g_autoptr(GPtrArray) hashes = ledger_sources_named(*state, "a");
    g_autoptr(GPtrArray) listed = ledger_list_matches(*state, &(MatchFilter){hashes}, 10);
    g_autoptr(GPtrArray) older = ledger_list_matches(*state, &(MatchFilter){.before = 3}, 1);
    assert_int_equal(ledger_count_matches(*state, &(MatchFilter){hashes}), 2);
    assert_true(listed->len == 2 && older->len == 1);
    assert_string_equal(((MatchRecord *)listed->pdata[0])->id, "3");
    assert_string_equal(((MatchRecord *)older->pdata[0])->id, "2");
}

HOME_TEST(one_failed_statement_undoes_its_whole_transaction) {
    Rules rules = rules_standard();
    g_autoptr(Bot) bot = bot_of("a", "a");
    g_autoptr(GError) error = NULL;
    PlayedMatch match = played((MatchPlan){{bot, bot}, &rules}, WINNER_A, "twice");
    ledger_begin(*state);
    ledger_record_match(*state, &match, KIND_SINGLE);
    ledger_record_match(*state, &match, KIND_SINGLE);
    assert_false(ledger_commit(*state, &error));
    assert_int_equal(failure_of(error), FAILURE_HOST);
    assert_int_equal(ledger_count_matches(*state, &(MatchFilter){0}), 0);
    assert_int_equal(ledger_find_source(*state, bot->source_hash), 0);
}

HOME_TEST(a_reader_sees_only_what_is_committed_and_does_not_wait) {
    g_autoptr(Ledger) reader = ledger_open(ledger_home(*state), HOME_READ, NULL);
    g_autoptr(Bot) bot = bot_of("a", "a");
    ledger_set_patience(reader, 0);
    ledger_begin(*state);
    gint64 source = ledger_store_source(*state, bot);
    assert_int_equal(ledger_find_source(reader, bot->source_hash), 0);
    assert_true(ledger_ok(reader, NULL) && ledger_commit(*state, NULL));
    assert_int_equal(ledger_find_source(reader, bot->source_hash), source);
}

HOME_TEST(new_code_on_a_branch_is_a_new_version_of_the_same_bot) {
    g_autoptr(Bot) old = bot_of("mine", "old");
    g_autoptr(Bot) new = bot_of("mine", "new");
    g_autoptr(SubmittedBot) first = submit(*state, old, "owner");
    submitted_bot_free(submit(*state, new, "owner"));
    g_autoptr(SubmittedBot) again = submit(*state, new, "owner");
    assert_string_equal(again->who.id, first->who.id);
    assert_int_equal(again->versions, 2);
    g_autoptr(Bot) loaded = ledger_load_bot(*state, &first->who, NULL);
    assert_string_equal(loaded->source_hash, old->source_hash);
}

HOME_TEST(twins_are_one_entrant_and_the_second_stands_in_when_the_first_retires) {
    g_autoptr(Bot) bot = bot_of("mine", "same");
    g_autoptr(SubmittedBot) first = submit(*state, bot, "one");
    g_autoptr(SubmittedBot) second = submit(*state, bot, "other");
    assert_string_equal(submitted_bot_twin(second), first->who.id);
    for (int retired = 0; retired <= 1; retired++) {
        ledger_begin(*state);
        ledger_retire_bot(*state, first->who.id, retired);
        assert_true(ledger_commit(*state, NULL));
        g_autoptr(GArray) entrants = ledger_list_entrants(*state);
        assert_int_equal(entrants->len, 1);
        assert_string_equal(g_array_index(entrants, Entrant, 0).who.id,
                            (retired ? second : first)->who.id);
    }
}

static void keep_row(void *text, const PairingRow *row) {
    g_string_append_printf(text, "%s %d", row->outcomes, (int)row->margin);
}

HOME_TEST(a_slot_of_a_pairing_is_counted_once) {
    Rules rules = rules_standard();
    g_autoptr(Bot) a = bot_of("a", "a");
    g_autoptr(Bot) b = bot_of("b", "b");
    g_autoptr(GArray) seeds = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(gint64)), 1);
    ledger_begin(*state);
    gint64 low = ledger_store_source(*state, a), high = ledger_store_source(*state, b);
    ledger_add_season(*state, &rules, seeds);
    g_auto(Season) season = ledger_find_season(*state, NEWEST_SEASON);
    ledger_add_pairing(*state, season.id, low, high, 2);
    ledger_count_match(*state, season.id, &(PairingRow){low, high, "w", 5}, 1);
    ledger_count_match(*state, season.id, &(PairingRow){low, high, "l", -9}, 1);
    assert_true(ledger_commit(*state, NULL));
    g_autoptr(GString) rows = g_string_new(NULL);
    ledger_visit_pairings(*state, season.id, 0, keep_row, rows);
    assert_string_equal(rows->str, ".w 5");
}

HOME_TEST(a_job_keeps_its_request_and_stays_as_it_ended) {
    ledger_begin(*state);
    g_autoptr(Job) added = ledger_add_job(
        *state, &(Job){.kind = JOB_CHALLENGE, .subject = "x y 7", .challenge = {{"x", "y"}, 7}},
        NULL);
    assert_true(ledger_commit(*state, NULL));
    assert_int_equal(ledger_count_open_jobs(*state), 1);
    assert_true(
        ledger_update_job(*state, added->id, (JobUpdate){JOB_FAILED, .error = "why"}, NULL));
    assert_true(ledger_update_job(*state, added->id, (JobUpdate){JOB_DONE}, NULL));
    g_autoptr(Job) job = ledger_find_job(*state, added->id);
    assert_true(job->state == JOB_FAILED && job->challenge.seed == 7);
    assert_string_equal(job->challenge.bot_ids[1], "y");
    assert_string_equal(job->error, "why");
    assert_null(ledger_open_job_of(*state, "x y 7"));
}

HOME_TEST(an_event_is_saved_once_with_its_standings) {
    g_autoptr(GArray) standings = standings_new();
    g_auto(CrossTable) table = cross_table_new(1);
    g_autoptr(GPtrArray) entries = entries_new();
    g_autoptr(GArray) ties = g_array_new(FALSE, FALSE, sizeof(Tie));
    Standing standing = {identity_copy(&(Identity){NULL, "a", "a", "", "hash"}),
                         0,
                         1512.5,
                         1400,
                         1625,
                         {3, 2, 1, -0.5},
                         1};
    g_array_append_val(standings, standing);
    Event event = {.name = "Cup",
                   .entrants = 1,
                   .rules = rules_standard(),
                   .first_seed = 5,
                   .seeds = 3,
                   .entries = entries,
                   .ties = ties,
                   .standings = standings,
                   .cross_table = table};
    ledger_begin(*state);
    ledger_add_event(*state, &event);
    ledger_add_event(*state, &event);
    assert_true(ledger_commit(*state, NULL));
    g_autoptr(GPtrArray) events = ledger_list_events(*state);
    g_autoptr(Event) read = ledger_find_event(*state, 0, "Cup");
    assert_true(events->len == 1 && read->first_seed == 5 && read->seeds == 3);
    assert_near(standing_at(read->standings, 0)->rating, 1512.5);
    assert_memory_equal(&standing_at(read->standings, 0)->record, &standing.record, sizeof(Record));
}

HOME_TEST(a_failed_transaction_is_rolled_back_even_if_nobody_asks_for_the_error) {
    ledger_begin(*state);
    ledger_add_pairing(*state, 77, 1, 2, 2); /* there is no season 77 */
    assert_false(ledger_commit(*state, NULL));
    record_between(*state, "a", "b", "1");
}
