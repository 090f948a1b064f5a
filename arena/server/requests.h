/* The requests that the public can make, over HTTP or MCP. These functions only check and queue a
 * request. Bots are fetched, parsed and played later, when the job runs. */
#pragma once

#include "model/paste.h"
#include "visitor.h"

/* Queues the job if the visitor's quota allows, or returns the open job with the same subject.
 * `paste` may be NULL. `known` is the pasted bot that the job changes, or NULL. */
Job *request_enqueue(Visitor *visitor, const Job *wanted, const Paste *paste,
                     const SubmittedBot *known);

/* Reads the field `against`, which is a list or a comma-separated string. */
GStrv request_opponents(Visitor *visitor);

/* For these two functions, the visitor must hold the writer ledger. `branch` may be NULL. */
Job *request_submission(Visitor *visitor, const char *url, const char *branch);
Job *request_challenge(Visitor *visitor, ChallengeRequest challenge);

/* Any string may be NULL. When `key` is given, a NULL field leaves that part of the bot
 * unchanged. */
typedef struct {
    const char *answer, *name, *llm, *prompt, *key;
    const char *new_key; /* the key that the sender has chosen for a new bot */
    bool verbatim;
} PasteRequest;

/* `against` lists the opponents' ids or names. The request's prompt and key are ignored. */
Job *request_try(Visitor *visitor, const PasteRequest *request, GStrv against);

/* Queues the entry of a pasted bot, or a change to one. If the bot is new, `new_key` receives its
 * secret key. For this function and request_as_author, the visitor must hold the writer ledger. */
Job *request_paste(Visitor *visitor, const PasteRequest *request, char **new_key);

typedef enum { WISH_NONE, WISH_WITHDRAW, WISH_ERASE, WISH_CODE, WISHES } Wish;

/* Finds the bot with that secret key, and withdraws it or marks it for erasure if `wish` says so.
 * Returns the bot as it is afterwards, even if it is retired. */
SubmittedBot *request_as_author(Visitor *visitor, const char *key, Wish wish);

/* Refuses an answer that is blank or too long. */
bool request_check_answer(Visitor *visitor, const char *answer);
Refusal refusal_of_large_try(void);
