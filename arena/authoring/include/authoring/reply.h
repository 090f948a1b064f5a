/* Asks a language model for one answer, through a shell command or a service. */
#pragma once

#include "support/error.h"
#include "support/json.h"

/* A round's reply is saved in this JSON file before anything else is done with it. The file always
 * has `text`. A reply from a service also has `reasoning`, `finish_reason`, `model` and the token
 * counts. */
#define REPLY_FILE "reply.json"

/* Exactly one of `command` and `url` is set. */
typedef struct {
    const char *command;
    const char *url, *key;
    const char *name; /* may be NULL with a command */
    json_t *params;   /* a JSON object of extra fields for each request to the service */
    double seconds;   /* the time limit for one answer */
} Model;

typedef struct {
    const char *prompt;
    const char *folder; /* the round's folder */
    int sample, round;  /* both are counted from 1 */
} Question;

typedef struct {
    gint64 input, output;
} Tokens;

typedef struct {
    char *text;
    char *finish_reason; /* may be NULL */
    Tokens tokens;
} Reply;

/* Fills in `reply` from the folder's REPLY_FILE, and asks the model first if that file does not
 * exist. An error means that the service or the command failed, never that the answer was poor. */
bool model_ask(const Model *model, const Question *question, Reply *reply, GError **error);

void reply_clear(Reply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reply, reply_clear)
