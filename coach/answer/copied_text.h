/* Undoes what a terminal, a mail program or a spreadsheet does to a whole answer. */
#pragma once

/* Every line keeps its number. */
char *copied_text_restore(const char *text);
