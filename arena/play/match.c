#include "play/match.h"

#include "support/stop.h"

typedef struct {
    Workers *workers;
    Replay *replay;
    const Watcher *watcher;
    GError **error;
} Referee;

static void take_note(void *replay, const Note *note) {
    replay_add_note(replay, note);
}

static void take_mark(void *replay, const Mark *mark) {
    replay_add_mark(replay, mark);
}

static bool decide(void *context, const State states[SIDES], Decision decisions[SIDES]) {
    Referee *referee = context;
    const Watcher *watcher = referee->watcher;
    if (watcher && !watcher->before_tick(watcher->context, referee->workers, states[0].tick))
        return false;
    if (stop_requested())
        return fail(referee->error, FAILURE_HOST, "it was interrupted");
    return workers_decide(referee->workers, states, decisions, referee->error);
}

static void observe(void *context, const Tick *tick) {
    Referee *referee = context;
    arrput(referee->replay->ticks, *tick);
}

static Replay *begin_replay(const MatchPlan *plan) {
    Replay *replay = replay_begin(plan->rules, plan->seed);
    replay->random_seeds = plan->random_seeds;
    for (int side = 0; side < SIDES; side++) {
        const Bot *bot = plan->bots[side];
        replay_set_bot(
            replay, side,
            (Contestant){.name = bot->name, .llm = bot->llm, .source_hash = bot->source_hash});
    }
    return replay;
}

static bool play(Sandbox *sandbox, PlayedMatch *match, const Watcher *watcher, GError **error) {
    const MatchPlan *plan = &match->plan;
    WorkersPlan workers_plan = {.rules = plan->rules,
                                .take_note = take_note,
                                .take_mark = take_mark,
                                .context = match->replay};
    for (int side = 0; side < SIDES; side++) {
        workers_plan.programs[side] = plan->bots[side]->program;
        workers_plan.random_seeds[side] = plan->random_seeds.are_secret
                                              ? (uint64_t)plan->random_seeds.of[side]
                                              : match_random_seed(plan->seed, side);
    }
    bool unloaded[SIDES];
    g_autoptr(Workers) workers = workers_start(sandbox, &workers_plan, unloaded, error);
    if (!workers)
        return false;
    match->python = workers_python(workers);
    replay_set_python(match->replay, match->python);
    Match running = match_begin(plan->rules, &match->replay->start);
    match_forfeit_unloaded(&running, unloaded);
    if (!match_play(&running, &(Players){.decide = decide,
                                         .observe = observe,
                                         .context = &(Referee){.workers = workers,
                                                               .replay = match->replay,
                                                               .watcher = watcher,
                                                               .error = error}}))
        return false;
    match->result = match->replay->result = running.result;
    return workers_finish(workers, match->usage, error);
}

PlayedMatch *play_match(Sandbox *sandbox, const MatchPlan *plan, GError **error) {
    return play_match_watched(sandbox, plan, NULL, error);
}

PlayedMatch *play_match_watched(Sandbox *sandbox, const MatchPlan *plan, const Watcher *watcher,
                                GError **error) {
    if (!sandbox_wait_ready(sandbox, error))
        return NULL;
    g_autoptr(PlayedMatch) match = g_new0(PlayedMatch, 1);
    match->plan = *plan;
    match->replay = begin_replay(plan);
    match->sandbox = g_intern_string(sandbox_name(sandbox));
    if (play(sandbox, match, watcher, error))
        return g_steal_pointer(&match);
    g_prefix_error(error, "the match of %s and %s is void: ", plan->bots[0]->name,
                   plan->bots[1]->name);
    return NULL;
}

bool played_match_check_loaded(const PlayedMatch *match, int side, GError **error) {
    for (int i = 0; i < arrlen(match->replay->notes); i++) {
        const Note *note = &match->replay->notes[i];
        if (note->cause != CAUSE_LOAD || note->side != side)
            continue;
        const Bot *bot = match->plan.bots[side];
        g_autofree char *place = bot_locate(bot, note->where);
        return fail(error, FAILURE_INPUT, "%s does not load: %s: %s%s%s", bot->name, place,
                    note->text, *note->traceback ? "\n" : "", note->traceback);
    }
    return true;
}
