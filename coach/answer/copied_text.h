/* Cleans an answer that was copied from a terminal, an email or a spreadsheet, by removing the
 * escape sequences, ">" marks or quotation marks that these add. */
#pragma once

/* Returns a cleaned copy of the text, in which every line keeps its line number. */
char *copied_text_restore(const char *text);
