/* What a stranger may ask for, by whatever protocol. Each request is checked and queued here, and
 * nothing is fetched, parsed or played. */
#pragma once

#include "visitor.h"

typedef struct {
    const char *answer, *name, *llm; /* the last two may be NULL */
    const char *const *against;      /* ids or names, ended by NULL */
    bool verbatim;
} TryRequest;

/* Reads the field `against`: a list, or a text with commas. */
GStrv request_opponents(Visitor *visitor);

/* These two need the ledger that writes. The branch may be NULL. */
Job *request_submission(Visitor *visitor, const char *url, const char *branch);
Job *request_challenge(Visitor *visitor, ChallengeRequest challenge);
Try *request_try(Visitor *visitor, const TryRequest *request);

/* Any may be NULL. With a key, that leaves its part of the bot as it is. */
typedef struct {
    const char *answer, *name, *llm, *prompt, *key;
    bool verbatim;
} PasteRequest;

/* These need the ledger that writes too. For a new bot, `new_key` gets its key. */
Job *request_paste(Visitor *visitor, const PasteRequest *request, char **new_key);

typedef enum { WISH_NONE, WISH_WITHDRAW, WISH_ERASE, WISHES } Wish;

/* Gives the bot of that key as it then is, even if it is retired. */
SubmittedBot *request_as_author(Visitor *visitor, const char *key, Wish wish);

/* Fails for a text that is blank or too long. */
bool request_check_answer(Visitor *visitor, const char *answer);
Refusal refusal_of_large_try(void);
