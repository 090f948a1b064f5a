/* One round of forge, and its file score.json. */
#pragma once

#include "authoring/practice.h"
#include "authoring/reply.h"

typedef enum {
    ROUND_FAILED,
    ROUND_NO_CODE,
    ROUND_ERRORS,
    ROUND_NO_BETTER,
    ROUND_BEST,
    ROUND_OUTCOMES
} RoundOutcome;

typedef struct {
    int number;
    char *folder;
    bool existing; /* the round judged the bot already in the folder, and asked no model */
    RoundOutcome outcome;
    char *detail;
    GPtrArray *assumptions; /* what was assumed in reading the model's answer; may be NULL */
    Record record;          /* `record` and `score` are set once the bot has practised */
    double score;
    bool cut_off;        /* the answer ended at a limit on its length */
    char *finish_reason; /* as the service gave it; may be NULL */
    Tokens tokens;       /* 0 if they are not known */
} Round;

static inline bool round_has_score(const Round *round) {
    return round->outcome >= ROUND_NO_BETTER;
}

extern const char *const ROUND_OUTCOME_NAMES[ROUND_OUTCOMES];

json_t *round_json(const Round *round);
char *round_file_text(const Round *round);

/* Reads the score.json in a round's folder. Returns NULL if the round did not finish. */
Round *round_read(const char *folder);
void round_free(Round *round);

static inline bool round_had_answer(const Round *round) {
    return !round->existing && round->outcome != ROUND_FAILED;
}
