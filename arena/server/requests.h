/* What a stranger may ask for, by whatever protocol. Each request is checked and queued here, and
 * nothing is fetched, parsed or played. */
#pragma once

#include "model/paste.h"
#include "visitor.h"

/* Queues the job if the visitor's quota allows, or returns the open job with the same subject.
 * `paste` may be NULL. `known` is the pasted bot that the job changes, or NULL. */
Job *request_enqueue(Visitor *visitor, const Job *wanted, const Paste *paste,
                     const SubmittedBot *known);

/* Reads the field `against`: a list, or a text with commas. */
GStrv request_opponents(Visitor *visitor);

/* These two need the ledger that writes. The branch may be NULL. */
Job *request_submission(Visitor *visitor, const char *url, const char *branch);
Job *request_challenge(Visitor *visitor, ChallengeRequest challenge);

/* Any may be NULL. With a key, that leaves its part of the bot as it is. */
typedef struct {
    const char *answer, *name, *llm, *prompt, *key;
    bool verbatim;
} PasteRequest;

/* `against` has ids or names. The request's prompt and key are not used. */
Job *request_try(Visitor *visitor, const PasteRequest *request, GStrv against);

/* These need the ledger that writes too. For a new bot, `new_key` gets its key. */
Job *request_paste(Visitor *visitor, const PasteRequest *request, char **new_key);

typedef enum { WISH_NONE, WISH_WITHDRAW, WISH_ERASE, WISHES } Wish;

/* Gives the bot of that key as it then is, even if it is retired. */
SubmittedBot *request_as_author(Visitor *visitor, const char *key, Wish wish);

/* Fails for a text that is blank or too long. */
bool request_check_answer(Visitor *visitor, const char *answer);
Refusal refusal_of_large_try(void);
