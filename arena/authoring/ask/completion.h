/* Reads the body of a chat completion, whether it is one JSON object or a stream of events. */
#pragma once

#include "authoring/reply.h"

typedef struct {
    GString *text, *reasoning;
    char *finish_reason, *model; /* NULL if the service gave none */
    gint64 input_tokens, output_tokens;
    char *error;         /* the service's message, if the body holds an error */
    gint64 error_status; /* the HTTP status that the error names, or 0 */
    bool is_out_of_credit;
    bool has_choice; /* false if the body is not a chat completion at all */
    bool is_whole;   /* false if a stream broke off */
} Completion;

Completion completion_read(const char *body);
void completion_clear(Completion *completion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Completion, completion_clear)

/* Returns the content of REPLY_FILE. */
json_t *completion_json(const Completion *completion);
