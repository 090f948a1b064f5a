#include "tries/play.h"

#include "authoring/answered_bot.h"
#include "authoring/practice.h"
#include "bots/examples.h"
#include "coach/answer.h"
#include "coach/feedback.h"
#include "coach/try.h"
#include "ladder/season.h"
#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/sources.h"
#include "support/text.h"

/* Of TRY_SECONDS, for the tick that is under way and for the report. */
enum { SECONDS_TO_END = 2 };

/* Once its replays take this much, the later ones have no prints or marks. */
enum { FULL_REPLAYS_BYTES = 1 << 20 };

/* Above the tier of ordinary submissions and challenges, to which a try so gives way. */
enum { TRY_SPEED = 1 };

typedef struct {
    const TryPlace *place;
    Try *try;
    gint64 deadline;
    int bytes, stripped; /* atomic: of its replays, and how many have lost prints or marks */
    GMutex mutex;        /* lanes end their matches side by side */
} Playing;

static bool save_fighting(const Playing *playing, GError **error) {
    playing->try->job->state = JOB_FIGHTING;
    return try_store_save(playing->place->store, playing->try, error);
}

/* The first is the one to watch, and `rusher` makes for a short fight with any bot. */
static GPtrArray *example_opponents(void) {
    GPtrArray *bots = practice_partners();
    for (guint i = 0; i < bots->len; i++)
        if (g_str_equal(((Bot *)bots->pdata[i])->origin, "rusher"))
            g_ptr_array_insert(bots, 0, g_ptr_array_steal_index(bots, i));
    return bots;
}

static Bot *load_opponent(Ledger *ledger, const char *id, GError **error) {
    bool is_example = g_str_has_prefix(id, EXAMPLE_SCHEME);
    Bot *example = is_example ? bot_from_example(id + strlen(EXAMPLE_SCHEME)) : NULL;
    g_autoptr(SubmittedBot) known = is_example ? NULL : ledger_find_bot(ledger, id);
    if (known && submitted_bot_is_ranked(known))
        return ledger_load_bot(ledger, &known->who, error);
    if (!example && ledger_ok(ledger, error))
        failure_set(error, FAILURE_INPUT, "one of the opponents has left the ladder");
    return example;
}

static GPtrArray *load_opponents(Ledger *ledger, const GPtrArray *ids, GError **error) {
    g_autoptr(GPtrArray) bots = ids->len > 0 ? bot_list_new() : example_opponents();
    for (guint i = 0; i < ids->len; i++) {
        Bot *bot = load_opponent(ledger, ids->pdata[i], error);
        if (!bot)
            return NULL;
        g_ptr_array_add(bots, bot);
    }
    return g_steal_pointer(&bots);
}

/* A report goes to a model, which must take another player's words for data. */
static void quote_opponent(Replay *replay, const TryMatch *match) {
    int side = 1 - match->side;
    g_autofree char *name = text_as_data(replay->bots[side].name);
    if (match->record->sides[side].who.id)
        replay_set_bot(replay, side, (Contestant){name, "", replay->bots[side].source_hash});
}

static void quote_opponents(Scorecard *card, const GPtrArray *opponents) {
    for (guint i = 0; i < opponents->len; i++) {
        const Bot *bot = opponents->pdata[i];
        g_free(card->opponents[i]);
        card->opponents[i] = bot->id ? text_as_data(bot->name) : g_strdup(bot->name);
    }
}

static bool keep_match(void *context, PlayedMatch *match, GError **error) {
    Playing *playing = context;
    int side = (int)(match->plan.tag % SIDES);
    replay_drop_tracebacks(match->replay, side);
    if (g_atomic_int_get(&playing->bytes) > FULL_REPLAYS_BYTES) {
        bool had_any = replay_drop_prints(match->replay, side);
        g_atomic_int_add(&playing->stripped,
                         replay_drop_prints(match->replay, 1 - side) || had_any);
    }
    TryMatch kept = {try_store_match(playing->place->store, playing->try, match, error), side};
    if (!kept.record)
        return false;
    quote_opponent(match->replay, &kept);
    g_atomic_int_add(&playing->bytes, (int)kept.record->replay_bytes);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&playing->mutex);
    g_array_append_val(playing->try->matches, kept);
    return save_fighting(playing, error);
}

/* Its place in the practice, or -1 if an opponent or the rules have changed since it was played. */
static int index_of(const Practice *practice, const TryMatch *match, const Replay *replay) {
    for (int index = match->side; replay && index < practice->card->count; index += SIDES) {
        MatchPlan plan = practice_match(&practice->plan, index);
        if (!practice->card->scores[index].played && plan.seed == replay->seed &&
            rules_equal(plan.rules, &replay->rules) &&
            g_str_equal(plan.bots[0]->source_hash, replay->bots[0].source_hash) &&
            g_str_equal(plan.bots[1]->source_hash, replay->bots[1].source_hash))
            return index;
    }
    return -1;
}

/* Those of a run that the server did not finish, whose links the player may have shared. */
static void recall_matches(const Playing *playing, Practice *practice) {
    GArray *matches = playing->try->matches;
    for (guint i = 0; i < matches->len;) {
        const TryMatch *match = try_match(playing->try, i);
        g_autoptr(Replay) replay = archive_read(playing->place->ledger, match->record, NULL);
        int index = index_of(practice, match, replay);
        if (index < 0) {
            g_array_remove_index(matches, i);
            continue;
        }
        quote_opponent(replay, match);
        scorecard_score(practice->card, index, &replay->result);
        scorecard_study(practice->card, index, &replay);
        i++;
    }
}

static bool practise(Playing *playing, const Bot *bot, const Rules *rules, GError **error) {
    const TryPlace *place = playing->place;
    Try *try = playing->try;
    g_autoptr(GPtrArray) opponents = load_opponents(place->ledger, try->against, error);
    if (!opponents)
        return false;
    PracticeHost host = {(gint64)TRY_OWN_SECONDS * G_USEC_PER_SEC,
                         playing->deadline,
                         TRY_SPEED,
                         place->listener,
                         keep_match,
                         playing};
    PracticePlan plan = {
        bot,  opponents, rules, 0, try->against->len > 0 ? PRACTICE_SEEDS : TRY_EXAMPLE_SEEDS,
        &host};
    try->job->planned = (int)opponents->len * plan.seeds * SIDES;
    g_autoptr(Scorecard) card = practice_card(&plan);
    Practice *practice = &(Practice){plan, card};
    quote_opponents(card, opponents);
    recall_matches(playing, practice);
    if (!save_fighting(playing, error) || !practice_continue(place->lanes, practice, error))
        return false;
    findings_add_games(&try->findings, card);
    g_autofree char *fewer =
        try_explain_fewer(card, practice->own_ms / 1000.0, practice->opponents_ms / 1000.0);
    try->report = feedback_for_model(try->findings, fewer, card);
    try->notice =
        playing->stripped == 0
            ? g_steal_pointer(&fewer)
            : g_strdup_printf("%s%sTo save space, the last %d games have no prints or marks.",
                              fewer ? fewer : "", fewer ? " " : "", playing->stripped);
    return true;
}

static Bot *pasted_bot(const Try *try, const Answer *answer) {
    Bot *bot = bot_from_answer(answer, try->name);
    if (bot) {
        g_free(bot->llm);
        bot->llm = g_strdup(try->llm);
    }
    return bot;
}

bool try_play(const TryPlace *place, Try *try, GError **error) {
    Playing playing = {place, try,
                       g_get_monotonic_time() +
                           (gint64)(TRY_SECONDS - SECONDS_TO_END) * G_USEC_PER_SEC};
    Rules rules;
    g_clear_pointer(&try->findings, findings_free); /* of a run that the server did not finish */
    g_autofree char *text = try_store_answer(place->store, try, error);
    if (!text || !season_rules(place->ledger, &rules, error))
        return false;
    g_auto(Answer) answer = try_read_answer(try, text);
    g_autoptr(Bot) bot = pasted_bot(try, &answer);
    g_autoptr(CheckReport) check =
        bot ? check_bot(place->sandbox, bot, &rules, false, error) : NULL;
    if (bot && !check)
        return false;
    try->has_code = bot != NULL;
    if (check)
        try->findings = g_steal_pointer(&check->findings);
    else
        findings_add_problem(&try->findings, answer.problem);
    if (check && check->loads)
        return practise(&playing, bot, &rules, error);
    try->report = feedback_for_model(try->findings, NULL, NULL);
    return true;
}
