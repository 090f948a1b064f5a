#include "play_try.h"

#include "authoring/answered_bot.h"
#include "authoring/check.h"
#include "authoring/practice.h"
#include "bots/examples.h"
#include "bots/scales.h"
#include "coach/try.h"
#include "ladder/season.h"
#include "ledger/archive.h"
#include "ledger/bots.h"
#include "ledger/jobs.h"
#include "ledger/pastes.h"
#include "ledger/sources.h"
#include "ledger/tries.h"
#include "support/text.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Try, try_free)

/* The part of TRY_SECONDS that is reserved for finishing the current tick and writing the
 * report. */
enum { SECONDS_TO_END = 2 };

/* Once a try's replays total this many bytes, its later replays are stored without the text that
 * the bots printed or the marks that they drew. */
enum { FULL_REPLAYS_BYTES = 1 << 20 };

/* A try plays in the second tier, so that it yields the CPU to submissions and challenges in the
 * quickest tier. */
enum { TRY_TIER = 1 };

typedef struct {
    const TryHost *host;
    const Job *job;
    gint64 deadline;
    PracticePlan practice;
    GMutex mutex; /* guards the fields below, and the host's ledger, which all lanes share */
    Try *try;
    bool is_paused;      /* try_next has returned TRY_NONE since the lanes last started */
    int started;         /* how many matches the lanes have taken */
    gint64 replay_bytes; /* the total size of the try's replays so far */
    int stripped;        /* how many replays have lost their prints or marks */
} Playing;

static bool save(const Playing *playing, JobState state, char *notice, GError **error) {
    const Try *try = playing->try;
    g_autofree char *findings = findings_to_json(try->findings), *rating = try_rating_json(try);
    JobUpdate update = {.state = state,
                        .planned = try->card ? try->card->count : 0,
                        .result = {.has_code = try->answer.code != NULL,
                                   .findings = findings,
                                   .rating = rating,
                                   .report = try->report,
                                   .notice = notice}};
    return ledger_update_job(playing->host->ledger, playing->job->id, update, error);
}

/* Returns the opponents of the rules' scale, or the example bots if there is no scale. Among the
 * examples, `rusher` goes first: the player watches the first match, and matches against `rusher`
 * are always short. */
static GPtrArray *default_opponents(Try *try) {
    g_autoptr(ScaleFolder) scale = scale_for_rules(&try->rules, NULL);
    if (scale) {
        scale_copy_steps(scale, &try->scale);
        return g_ptr_array_ref(scale->bots);
    }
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

static GPtrArray *load_opponents(Ledger *ledger, Try *try, const char *against, GError **error) {
    g_auto(GStrv) ids = g_strsplit(against, " ", -1);
    g_autoptr(GPtrArray) bots = *ids ? bot_list_new() : default_opponents(try);
    for (char **id = ids; *id; id++) {
        Bot *bot = load_opponent(ledger, *id, error);
        if (!bot)
            return NULL;
        g_ptr_array_add(bots, bot);
    }
    return g_steal_pointer(&bots);
}

/* Returns the opponent's name for the report. A submitted bot's name is quoted, so that the model
 * that reads the report does not take the name for an instruction. */
static char *quoted_name(const Bot *opponent) {
    return opponent->id ? text_as_data(opponent->name) : g_strdup(opponent->name);
}

static void score(Playing *playing, int index, Replay **replay, const Usage usage[SIDES]) {
    int side = 1 - index % SIDES;
    const Bot *opponent = practice_match(&playing->practice, index).bots[side];
    g_autofree char *name = quoted_name(opponent);
    if (opponent->id)
        replay_set_bot(*replay, side,
                       (Contestant){.name = name, .llm = "", .source_hash = opponent->source_hash});
    try_score(playing->try, index, replay, (int64_t[]){usage[0].own_us, usage[1].own_us});
}

static bool next_match(void *context, MatchPlan *plan) {
    Playing *playing = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&playing->mutex);
    int previous = plan->rules ? (int)plan->tag : TRY_NONE;
    int index = playing->is_paused ? TRY_NONE : try_next(playing->try, previous);
    if ((playing->is_paused = index == TRY_NONE))
        return false;
    *plan = practice_match(&playing->practice, index);
    playing->started++;
    return true;
}

static bool keep_match(void *context, PlayedMatch *match, GError **error) {
    Playing *playing = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&playing->mutex);
    int index = (int)match->plan.tag, side = index % SIDES;
    replay_drop_tracebacks(match->replay, side);
    if (playing->replay_bytes > FULL_REPLAYS_BYTES) {
        bool had_any = replay_drop_prints(match->replay, side);
        playing->stripped += replay_drop_prints(match->replay, 1 - side) || had_any;
    }
    if (!ledger_record_try_match(playing->host->ledger, playing->job->id, match, side, error))
        return false;
    playing->replay_bytes += match->replay_bytes;
    score(playing, index, &match->replay, match->usage);
    return true;
}

static bool note_slow(void *context, const SlowMatch *slow, GError **error) {
    const SlowListener *listener = ((Playing *)context)->host->listener;
    return listener->note_slow(listener->context, slow, error);
}

static bool play_matches(Playing *playing, GError **error) {
    Lanes *lanes = playing->host->lanes;
    Work work = {.count = playing->try->card->count,
                 .deadline = playing->deadline,
                 .next = next_match,
                 .digest = keep_match,
                 .context = playing,
                 .tier = TRY_TIER,
                 .note_slow = note_slow,
                 .abandons = true};
    bool sound;
    do {
        playing->is_paused = false;
        playing->started = 0;
        sound = lanes_run(lanes, &work, error);
        sound = lanes_finish(lanes, &work, sound ? error : NULL) && sound;
    } while (sound && playing->started > 0 && playing->try->card->studied < work.count);
    return sound;
}

/* Returns the stored match's index in the try, or TRY_NONE if an opponent or the rules have changed
 * since the match was played. */
static int index_of(const Playing *playing, int side, const Replay *replay) {
    for (int index = side; replay && index < playing->try->card->count; index += SIDES) {
        MatchPlan plan = practice_match(&playing->practice, index);
        if (!playing->try->matches[index].started && plan.seed == replay->seed &&
            rules_equal(plan.rules, &replay->rules) &&
            g_str_equal(plan.bots[0]->source_hash, replay->bots[0].source_hash) &&
            g_str_equal(plan.bots[1]->source_hash, replay->bots[1].source_hash))
            return index;
    }
    return TRY_NONE;
}

/* Reuses the matches that this try played before the server restarted, since the player may have
 * shared links to them. A match that no longer fits the try is removed. */
static bool recall_matches(Playing *playing, GError **error) {
    Ledger *ledger = playing->host->ledger;
    g_autoptr(GPtrArray) records = ledger_try_matches(ledger, playing->job->id);
    for (guint i = 0; i < records->len; i++) {
        const MatchRecord *record = records->pdata[i];
        g_autoptr(Replay) replay = archive_read(ledger, record, NULL);
        int index = index_of(playing, record->tried_side, replay);
        if (index != TRY_NONE)
            score(playing, index, &replay, (Usage[SIDES]){0});
        else if (!ledger_remove_try_match(ledger, record->id, error))
            return false;
    }
    return true;
}

static bool practise(Playing *playing, const Bot *bot, GError **error) {
    const char *against = playing->job->try.against;
    Try *try = playing->try;
    g_autoptr(GPtrArray) opponents = load_opponents(playing->host->ledger, try, against, error);
    if (!opponents)
        return false;
    char **names = NULL;
    for (guint i = 0; i < opponents->len; i++)
        arrput(names, quoted_name(opponents->pdata[i]));
    try_plan(try, bot->name, names, !*against);
    playing->practice = (PracticePlan){
        .bot = bot, .opponents = opponents, .rules = &try->rules, .seeds = try->card->seeds};
    return recall_matches(playing, error) && save(playing, JOB_FIGHTING, NULL, error) &&
           play_matches(playing, error);
}

static bool check_and_practise(Playing *playing, const Paste *paste, GError **error) {
    Try *try = playing->try;
    g_autoptr(Bot) bot = bot_from_answer(&try->answer, paste->name);
    if (!bot)
        return true;
    g_free(bot->llm);
    bot->llm = g_strdup(paste->llm);
    CheckReport *check = check_bot(playing->host->sandbox, bot, &try->rules, false, error);
    return check && (!try_take_check(try, check) || practise(playing, bot, error));
}

static char *notice_of(const Playing *playing) {
    const char *fewer = playing->try->notice;
    if (playing->stripped == 0)
        return g_strdup(fewer);
    return g_strdup_printf("%s%sTo save space, the last %d matches have no prints or marks.",
                           fewer ? fewer : "", fewer ? " " : "", playing->stripped);
}

bool play_try(const TryHost *host, const Job *job, GError **error) {
    gint64 deadline =
        g_get_monotonic_time() + (gint64)(TRY_SECONDS - SECONDS_TO_END) * G_USEC_PER_SEC;
    Rules rules;
    g_autoptr(Paste) paste = ledger_find_paste(ledger_tries(host->ledger), job->id);
    if (!season_rules(host->ledger, &rules, error))
        return false;
    if (!paste || !paste->code)
        return fail(error, FAILURE_HOST, "the answer of a try is missing");
    g_autoptr(Try) try = try_new(&rules, paste->code, job->try.verbatim);
    Playing playing = {.host = host, .job = job, .deadline = deadline, .try = try};
    if (!check_and_practise(&playing, paste, error))
        return false;
    try_finish(try);
    g_autofree char *notice = notice_of(&playing);
    return save(&playing, JOB_DONE, notice, error);
}
