#include "play/fight.h"

#include "engine/start.h"
#include "support/stop.h"

typedef struct {
    Workers *workers;
    Replay *replay;
    const Watcher *watcher;
    GError **error;
} Ring;

static void take_note(void *replay, const Note *note) {
    replay_add_note(replay, note);
}

static bool decide(void *context, const View views[SIDES], Decision decisions[SIDES]) {
    Ring *ring = context;
    if (ring->watcher)
        ring->watcher->before_tick(ring->watcher->context, ring->workers, views[0].tick);
    if (stop_requested())
        return fail(ring->error, FAILURE_HOST, "it was interrupted");
    return workers_decide(ring->workers, views, decisions, ring->error);
}

static void observe(void *context, const Tick *tick) {
    Ring *ring = context;
    g_array_append_vals(ring->replay->ticks, tick, 1);
}

static Replay *begin_replay(const Fixture *fixture) {
    Replay *replay = replay_new();
    replay->rules = *fixture->rules;
    replay->seed = fixture->seed;
    start_from_seed(fixture->rules, fixture->seed, replay->start);
    for (int side = 0; side < SIDES; side++) {
        const Bot *bot = fixture->bots[side];
        replay_set_bot(replay, side, (Contestant){bot->name, bot->llm, bot->source_hash});
    }
    return replay;
}

static bool play(Sandbox *sandbox, Fight *fight, const Watcher *watcher, GError **error) {
    const Fixture *fixture = &fight->fixture;
    WorkersPlan plan = {.rules = fixture->rules, .take_note = take_note, .context = fight->replay};
    for (int side = 0; side < SIDES; side++) {
        plan.programs[side] = fixture->bots[side]->program;
        plan.random_seeds[side] = workers_random_seed(fixture->seed, side);
    }
    bool unloaded[SIDES];
    g_autoptr(Workers) workers = workers_start(sandbox, &plan, unloaded, error);
    if (!workers)
        return false;
    fight->python = workers_python(workers);
    replay_set_python(fight->replay, fight->python);
    Match match = match_begin(fixture->rules, fight->replay->start);
    match_forfeit_unloaded(&match, unloaded);
    if (!match_play(&match,
                    &(Players){decide, observe, &(Ring){workers, fight->replay, watcher, error}}))
        return false;
    fight->result = fight->replay->result = match.result;
    return workers_finish(workers, fight->usage, error);
}

Fight *fight_play(Sandbox *sandbox, const Fixture *fixture, GError **error) {
    return fight_watch(sandbox, fixture, NULL, error);
}

Fight *fight_watch(Sandbox *sandbox, const Fixture *fixture, const Watcher *watcher,
                   GError **error) {
    if (!sandbox_wait_ready(sandbox, error))
        return NULL;
    g_autoptr(Fight) fight = g_new0(Fight, 1);
    fight->fixture = *fixture;
    fight->replay = begin_replay(fixture);
    fight->sandbox = g_intern_string(sandbox_name(sandbox));
    if (play(sandbox, fight, watcher, error))
        return g_steal_pointer(&fight);
    g_prefix_error(error, "the match of %s and %s is void: ", fixture->bots[0]->name,
                   fixture->bots[1]->name);
    return NULL;
}

void fight_free(Fight *fight) {
    g_clear_pointer(&fight->replay, replay_free);
    g_free(fight->id);
    g_free(fight->replay_path);
    g_free(fight);
}

bool fight_check_loaded(const Fight *fight, int side, GError **error) {
    for (guint i = 0; i < fight->replay->notes->len; i++) {
        const Note *note = replay_note(fight->replay, i);
        if (note->cause != CAUSE_LOAD || note->side != side)
            continue;
        const Bot *bot = fight->fixture.bots[side];
        g_autofree char *place = bot_locate(bot, note->where);
        return fail(error, FAILURE_INPUT, "%s does not load: %s: %s%s%s", bot->name, place,
                    note->text, *note->traceback ? "\n" : "", note->traceback);
    }
    return true;
}
