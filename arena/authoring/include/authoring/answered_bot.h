/* Makes a bot from the whole text of a language model's answer. */
#pragma once

#include "coach/answer.h"
#include "model/bot.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* True for "-", and for a .md or .txt file that exists. */
bool is_answer_file(const char *path);

/* Reads a file of UTF-8 text. Fails if the file is larger than ANSWER_MOST_BYTES. */
char *text_file_read(const char *path, GError **error);

Bot *bot_from_answer_file(const char *path, GError **error);

/* Returns NULL if the answer has no code, or if the code is over the size limit. */
Bot *bot_from_answer(const Answer *answer, const char *name);
