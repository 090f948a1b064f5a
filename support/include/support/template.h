/* Fills embedded HTML templates from JSON, in a small subset of Mustache's syntax.
 *
 *   {{a.b}}               the value, escaped for text and for quoted attributes
 *   {{{a}}}               the value as it is: for our own markup only
 *   {{#a}} ... {{/a}}     for each item of an array, or once for any other true value
 *   {{^a}} ... {{/a}}     if the value is missing, null, false, 0 or empty
 *   {{>file}}             another embedded file, as a template
 *
 * A name is looked up in the innermost section first. In a build with tests, showing a name that
 * has no value aborts the program. Templates are trusted, and only the values are untrusted. */
#pragma once

#include "support/embedded.h"

#include <glib.h>
#include <jansson.h>

void template_render(GString *out, const EmbeddedFile *files, const char *name,
                     const json_t *values);
