/* Fills embedded HTML templates from JSON, in a small part of Mustache's syntax.
 *
 *   {{a.b}}               the value, escaped for text and for quoted attributes
 *   {{{a}}}               the value as it is: for our own markup only
 *   {{#a}} ... {{/a}}     for each item of an array, or once for any other true value
 *   {{^a}} ... {{/a}}     if it is missing, null, false, 0 or empty
 *   {{>file}}             another embedded file, as a template
 *
 * A name is looked up in the innermost section first. Showing one that has no value ends a build
 * with tests. Templates are ours; only values are
 * untrusted. */
#pragma once

#include "support/embedded.h"

#include <glib.h>
#include <jansson.h>

void template_render(GString *out, const EmbeddedFile *files, const char *name,
                     const json_t *values);
