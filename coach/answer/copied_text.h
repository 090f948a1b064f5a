/* Undoes what a terminal, a mail program or a spreadsheet does to a whole answer. */
#pragma once

/* Returns a cleaned copy of the text, in which every line keeps its line number. */
char *copied_text_restore(const char *text);
