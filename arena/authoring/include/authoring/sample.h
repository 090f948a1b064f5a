/* A study rates a language model by having it write several bots, and a sample is one of those
 * bots. A sample's folder holds its rounds of forge, and its rating in rating.json. */
#pragma once

#include "authoring/forge.h"
#include "authoring/rate.h"

typedef enum { SAMPLE_PLAYS, SAMPLE_FAILED, SAMPLE_CUT_OFF, SAMPLE_STATUSES } SampleStatus;
extern const char *const SAMPLE_STATUS_NAMES[SAMPLE_STATUSES];

/* The price of a million tokens, in US dollars or any other currency. */
typedef struct {
    bool is_known;
    double input, output;
} Price;

typedef struct {
    char *folder;
    bool kept;    /* an earlier run made this sample */
    bool has_bot; /* at least one round produced a working bot */
    GPtrArray *rounds;
    SampleStatus status;
    Price price;
    /* The fields below are set only if the sample has a rating.json. */
    Scale scale;
    char *model, *scale_hash, *prompt_hash;
    int rounds_asked;
    double points, score; /* both 0 if the sample has no working bot */
} Sample;

/* Reads a sample's folder. It fails only if rating.json is there and is damaged. */
Sample *sample_read(const char *folder, GError **error);
void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

static inline bool sample_is_rated(const Sample *sample) {
    return sample->scale.steps != NULL;
}

/* Plays the folder's bot on the scale, and writes rating.json. */
bool sample_rate(const char *folder, const ForgePlan *plan, const RatePlan *rating, GError **error);
