/* The JSON in which the table `events` keeps a report. Stored ones must read for ever, so it is
 * written here by itself, and not by the code that prints standings. */
#pragma once

#include "model/event.h"
#include "support/error.h"

char *event_report_text(const Event *event);
bool event_report_parse(const char *text, Event *event, GError **error);
