#include "format/gzip.h"
#include "replay/rules_json.h"
#include "replay/verify.h"
#include "sample.h"

#include "core/json.h"
#include "testing.h"

/* Unlike ==, this tells -0.0 from 0. */
static void assert_same_bits(Vector a, Vector b) {
    assert_memory_equal(&a, &b, sizeof a);
}

TEST(a_replay_reads_back_to_the_bit) {
    g_autoptr(Replay) written = sample_replay();
    g_autoptr(GBytes) file = replay_to_gzip(written);
    g_autoptr(Replay) read = replay_parse(file, NULL);
    assert_non_null(read);
    assert_true(read->seed == SEED_MAX && result_equal(&read->result, &written->result));
    for (int i = 0; i < replay_length(written); i++)
        for (int side = 0; side < SIDES; side++) {
            const Tick *before = replay_tick(written, i), *after = replay_tick(read, i);
            assert_null(world_compare(&before->after, &after->after, ENGINE_REVISION).key);
            assert_true(
                action_equal(&before->decisions[side].action, &after->decisions[side].action));
            assert_same_bits(before->after.fighters[side].facing,
                             after->after.fighters[side].facing);
            assert_same_bits(before->decisions[side].action.facing,
                             after->decisions[side].action.facing);
            assert_int_equal(before->decisions[side].conduct, after->decisions[side].conduct);
        }
    g_autoptr(GBytes) again = replay_to_gzip(read);
    assert_true(g_bytes_equal(file, again));
}

TEST(every_truncation_is_called_one) {
    g_autoptr(Replay) replay = sample_replay();
    g_autoptr(GBytes) json = replay_to_json(replay);
    for (gsize size = 1; size < g_bytes_get_size(json) - 1; size++) {
        g_autoptr(GBytes) part = g_bytes_new(g_bytes_get_data(json, NULL), size);
        g_autoptr(GError) error = NULL;
        assert_null(replay_parse(part, &error));
        if (!strstr(error->message, "truncated"))
            fail_msg("at %zu: %s", size, error->message);
    }
}

/* The sample with no fault, so that its ticks follow from its actions alone. */
static Replay *quiet_replay(void) {
    Replay *replay = sample_replay();
    arrsetlen(replay->notes, 1);
    Match match = match_begin(&replay->rules, &replay->start);
    for (Tick *tick = replay->ticks; !match.over; tick++) {
        tick->decisions[1].conduct = CONDUCT_GOOD;
        *tick = match_step(&match, tick->decisions);
    }
    replay->result = match.result;
    return replay;
}

TEST(a_compact_gives_the_same_file_again) {
    Replay *replays[] = {quiet_replay(), sample_replay(), quiet_replay()};
    replay_add_mark(replays[2], &(Mark){.tick = 3, .text = "here"});
    for (size_t i = 0; i < G_N_ELEMENTS(replays); i++) {
        g_autoptr(Replay) sent = replays[i];
        g_autoptr(GBytes) brief = replay_to_compact(sent), file = replay_to_gzip(sent);
        g_autoptr(Replay) read = replay_parse_compact(brief, NULL);
        g_autoptr(GBytes) again = replay_to_gzip(read);
        assert_true(g_bytes_equal(file, again));
        assert_int_equal(g_bytes_equal(file, brief), i > 0);
    }
}

static bool is_believed(const char *bytes, gsize size) {
    g_autoptr(GBytes) brief = g_bytes_new(bytes, size);
    g_autoptr(Replay) replay = replay_parse_compact(brief, NULL);
    return replay && replay_verify(replay).kind == FINDING_SOUND;
}

TEST(a_compact_with_wrong_actions_is_not_believed) {
    g_autoptr(Replay) replay = quiet_replay();
    g_autoptr(GBytes) packed = replay_to_compact(replay),
                      plain = gzip_inflate(packed, REPLAY_MOST_BYTES, NULL);
    gsize size;
    g_autofree char *bytes = g_bytes_unref_to_data(g_steal_pointer(&plain), &size);
    gsize first = strlen(bytes) + 1, tick_size = (size - first) / (gsize)replay_length(replay);
    assert_true(is_believed(bytes, size));
    for (gsize cut = 0; cut < size; cut++)
        assert_false(is_believed(bytes, cut));
    bytes = g_realloc(bytes, size + tick_size);
    memset(bytes + size, 0, tick_size);
    assert_false(is_believed(bytes, size + tick_size));
    for (gsize word = first; word < size; word += sizeof(double)) {
        g_autofree char *forged = g_memdup2(bytes, size);
        memset(forged + word, 0xff, sizeof(double)); /* no type, and no number */
        assert_false(is_believed(forged, size));
    }
    memset(bytes + first, 0, size - first); /* both idle, which gives another result */
    assert_false(is_believed(bytes, size));
}

static void check_number(double number) {
    Collector written;
    put_number(collector_open(&written), "", number);
    g_autofree char *text = collector_close(&written);
    g_autoptr(json_t) read = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!read || json_number_value(read) != number ||
        !signbit(json_number_value(read)) != !signbit(number))
        fail_msg("%.17g was written as %s", number, text);
}

TEST(numbers_are_written_exactly) {
    const double edges[] = {0, 0.1, 1e-4, 1e-6, 1e9, 1e15, 5e-324, 1e308, 9007199254740991};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        for (int step = -1; step <= 1; step++)
            check_number(nextafter(edges[i], edges[i] + step * (1 + edges[i] / 2)));
    check_number(-0.0);
    for (int power = -20; power < 34; power++) {
        check_number(ldexp(1, power));
        check_number(nextafter(ldexp(1, power), 0));
    }
    uint64_t random = 3;
    for (int i = 0; i < 200000; i++) {
        double number = ldexp(splitmix64_unit(&random) - 0.5, i % 50 - 16);
        check_number(i % 7 ? number : round(number * 1e3) / 1e3);
    }
}

TEST(a_rule_of_minus_zero_is_the_same_rule_as_zero) {
    Rules plus = rules_standard(), minus = plus;
    rules_set(&plus, rule_find("bot_radius"), 0);
    rules_set(&minus, rule_find("bot_radius"), -0.0);
    g_autofree char *first = rules_to_text(&plus);
    g_autofree char *second = rules_to_text(&minus);
    assert_string_equal(first, second);
}
