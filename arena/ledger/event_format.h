/* The JSON format of the reports in the table `events`. Stored reports must stay readable for ever,
 * so this format has its own code, separate from the code that prints standings. */
#pragma once

#include "model/event.h"
#include "support/error.h"

char *event_report_text(const Event *event);
bool event_report_parse(const char *text, Event *event, GError **error);
