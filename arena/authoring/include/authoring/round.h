/* One round of forge, and its file score.json. */
#pragma once

#include "authoring/practice.h"
#include "support/json.h"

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
} Round;

static inline bool round_has_score(const Round *round) {
    return round->outcome >= ROUND_NO_BETTER;
}

json_t *round_json(const Round *round);
char *round_file_text(const Round *round);

/* Reads the score.json in a round's folder. Returns NULL if the round did not finish. */
Round *round_read(const char *folder);
void round_free(Round *round);

static inline bool round_had_answer(const Round *round) {
    return !round->existing && round->outcome != ROUND_FAILED;
}
