/* Asks a language model for one answer, through a shell command or a service. */
#pragma once

#include "support/error.h"
#include "support/json.h"

/* A round's reply is saved in this file before anything else is done with it. Its members are
 * `text`, and from a service also `reasoning`, `finish_reason`, `model` and the tokens. */
#define REPLY_FILE "reply.json"

/* Exactly one of `command` and `url` is set. */
typedef struct {
    const char *command;
    const char *url, *key;
    const char *name; /* may be NULL with a command */
    json_t *params;   /* an object with more members for a service's request */
    double seconds;   /* the time limit for one answer */
} Model;

typedef struct {
    const char *prompt;
    const char *folder; /* the round's */
    int sample, round;  /* both from 1 */
} Question;

typedef struct {
    gint64 input, output;
} Tokens;

typedef struct {
    char *text;
    char *finish_reason; /* may be NULL */
    Tokens tokens;
} Reply;

/* Returns the reply that the folder already has, or else asks for one. An error means that the
 * service or the command failed, and says nothing about the model. */
bool model_ask(const Model *model, const Question *question, Reply *reply, GError **error);

void reply_clear(Reply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reply, reply_clear)
