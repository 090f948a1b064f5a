/* Trains a bot for the hill rules by self-play, with proximal policy optimisation (PPO).
 *
 *     trainer UPDATES SEED
 *
 * It writes weights-N.py to the current folder after N updates, for a growing series of N. A bot is
 * policy.py followed by one such file. */
#include "network.h"

#include "engine/match.h"
#include "engine/start.h"

#include <math.h>
#include <stdlib.h>

enum { MATCHES = 192, TICKS = 32, SAMPLES = MATCHES * SIDES * TICKS, BATCH = 512, PASSES = 2 };
static const float DISCOUNT = 0.985F, LAMBDA = 0.7F, CLIP = 0.2F, ENTROPY = 0.015F;
static const float RATE = 1.2e-3F, REWARD_PER_HP = 0.04F, REWARD_PER_WIN = 0.5F;

typedef struct {
    float inputs[INPUTS];
    Choice choice;
    float chance, value, reward, advantage;
    bool is_last;
} Sample;

typedef struct {
    Match match;
    Recollection before[SIDES];
} Table;

static Rules rules;
static uint64_t dice;
static Network network;
static Adam adam;
static Table tables[MATCHES];
static Sample samples[SAMPLES]; /* by match, then side, then tick */

static void softmax(float *logits, int count) {
    float most = logits[0], sum = 0;
    for (int i = 1; i < count; i++)
        most = fmaxf(most, logits[i]);
    for (int i = 0; i < count; i++)
        sum += logits[i] = expf(fmaxf(logits[i] - most, -30));
    for (int i = 0; i < count; i++)
        logits[i] /= sum;
}

static void think(const Sample *sample, Activity *activity) {
    network_run(&network, sample->inputs, activity);
    softmax(activity->outputs, MOVES);
    softmax(activity->outputs + MOVES, LEADS);
}

static float chance_of(Choice choice, const float *chances) {
    return chances[choice.move] * (choice.move < FIRST_STEP ? 1 : chances[MOVES + choice.lead]);
}

static int draw(const float *chances, int count) {
    double left = splitmix64_unit(&dice);
    int chosen = 0;
    while (chosen < count - 1 && (left -= chances[chosen]) > 0)
        chosen++;
    return chosen;
}

static void begin_match(Table *table) {
    World start = start_from_seed(&rules, (int64_t)(splitmix64(&dice) >> 12));
    table->match = match_begin(&rules, &start);
    for (int side = 0; side < SIDES; side++)
        table->before[side] =
            (Recollection){.opponent_position = start.fighters[1 - side].position};
}

static Action decide(const Table *table, int side, Sample *sample) {
    State state = match_state(&table->match, side);
    Activity activity;
    sense(&rules, &state, table->before[side], sample->inputs);
    think(sample, &activity);
    sample->choice = (Choice){.move = draw(activity.outputs, MOVES),
                              .lead = draw(activity.outputs + MOVES, LEADS)};
    sample->chance = chance_of(sample->choice, activity.outputs);
    sample->value = activity.outputs[VALUE];
    return act(&rules, &state, sample->choice);
}

/* Plays one tick. Side A's sample is written to first[0], and side B's to first[TICKS]. */
static void play_tick(Table *table, Sample *first) {
    Match *match = &table->match;
    Decision decisions[SIDES] = {{.action = decide(table, 0, first)},
                                 {.action = decide(table, 1, first + TICKS)}};
    const Fighter *fighters = match->world.fighters;
    double lead = fighters[0].hp - fighters[1].hp;
    for (int side = 0; side < SIDES; side++)
        table->before[side] = (Recollection){.opponent_position = fighters[1 - side].position,
                                             .own_action = decisions[side].action.type};
    match_step(match, decisions);
    first->reward = REWARD_PER_HP * (float)(fighters[0].hp - fighters[1].hp - lead);
    if (match->over && match->result.winner != WINNER_DRAW)
        first->reward += match->result.winner == WINNER_A ? REWARD_PER_WIN : -REWARD_PER_WIN;
    first[TICKS].reward = -first->reward;
    first->is_last = first[TICKS].is_last = match->over;
    if (match->over)
        begin_match(table);
}

static void estimate_advantages(const Table *table, int side, Sample *run) {
    Sample next;
    decide(table, side, &next);
    float value = next.value, advantage = 0;
    for (int tick = TICKS; tick-- > 0;) {
        Sample *sample = run + tick;
        float future = sample->is_last ? 0 : DISCOUNT * (value + LAMBDA * advantage);
        advantage = sample->advantage = sample->reward + future - sample->value;
        value = sample->value;
    }
}

/* Returns the root mean square of the advantages. */
static float gather_samples(void) {
    for (int i = 0; i < MATCHES; i++) {
        Sample *run = samples + i * SIDES * TICKS;
        for (int tick = 0; tick < TICKS; tick++)
            play_tick(&tables[i], run + tick);
        for (int side = 0; side < SIDES; side++)
            estimate_advantages(&tables[i], side, run + side * TICKS);
    }
    float squares = 0;
    for (int i = 0; i < SAMPLES; i++)
        squares += samples[i].advantage * samples[i].advantage;
    return sqrtf(squares / SAMPLES);
}

static void blame_choice(const float *chances, int count, int chosen, float gain, float *errors) {
    float logs[MOVES], entropy = 0;
    for (int i = 0; i < count; i++) {
        logs[i] = logf(chances[i]);
        entropy -= chances[i] * logs[i];
    }
    for (int i = 0; i < count; i++)
        errors[i] = chances[i] * (gain + ENTROPY * (logs[i] + entropy));
    errors[chosen] -= gain;
}

static void learn_from(const Sample *sample, float spread) {
    Activity activity;
    think(sample, &activity);
    const float *outputs = activity.outputs;
    float ratio = chance_of(sample->choice, outputs) / sample->chance, errors[OUTPUTS] = {0};
    bool is_clipped = sample->advantage > 0 ? ratio > 1 + CLIP : ratio < 1 - CLIP;
    float gain = is_clipped ? 0 : ratio * sample->advantage / spread;
    blame_choice(outputs, MOVES, sample->choice.move, gain, errors);
    if (sample->choice.move >= FIRST_STEP)
        blame_choice(outputs + MOVES, LEADS, sample->choice.lead, gain, errors + MOVES);
    errors[VALUE] = 2 * (outputs[VALUE] - sample->value - sample->advantage);
    network_blame(&network, sample->inputs, &activity, errors, &adam.gradient);
}

static bool save(int update) {
    char name[32];
    snprintf(name, sizeof name, "weights-%04d.py", update);
    FILE *out = fopen(name, "w");
    if (out)
        network_write(&network, out);
    return out && fclose(out) == 0;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: trainer UPDATES SEED\n", stderr);
        return 2;
    }
    int updates = (int)strtol(argv[1], NULL, 10);
    dice = strtoull(argv[2], NULL, 10);
    rules_named("hill", &rules);
    network_randomise(&network, &dice);
    for (int i = 0; i < MATCHES; i++)
        begin_match(&tables[i]);
    for (int update = 1, next_save = 10; update <= updates; update++) {
        float spread = gather_samples();
        for (int i = 1; i <= PASSES * SAMPLES; i++) {
            learn_from(&samples[splitmix64(&dice) % SAMPLES], spread);
            if (i % BATCH == 0)
                network_improve(&network, &adam, RATE * (1.05F - (float)update / (float)updates));
        }
        if (update < next_save && update < updates)
            continue;
        next_save += next_save / 3;
        if (!save(update)) {
            perror("cannot save the weights");
            return 1;
        }
    }
    return 0;
}
