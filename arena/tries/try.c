#include "tries/try.h"

#include "support/text.h"

#include <string.h>

static void clear_match(void *match) {
    g_clear_pointer(&((TryMatch *)match)->record, match_record_free);
}

Try *try_new(void) {
    Try try = {g_new0(Job, 1), .against = texts_new(),
               .matches = g_array_new(FALSE, FALSE, sizeof(TryMatch))};
    try.job->kind = JOB_TRY;
    g_array_set_clear_func(try.matches, clear_match);
    return g_memdup2(&try, sizeof try);
}

void try_free(Try *try) {
    job_free(try->job);
    g_free(try->name);
    g_free(try->llm);
    g_ptr_array_unref(try->against);
    findings_free(try->findings);
    g_array_unref(try->matches);
    g_free(try->report);
    g_free(try->notice);
    g_free(try);
}

bool is_try_id(const char *text) {
    return strspn(text, "0123456789abcdef") == TRY_ID_DIGITS && !text[TRY_ID_DIGITS];
}

Answer try_read_answer(const Try *try, const char *text) {
    return try->verbatim ? answer_verbatim(text) : answer_read(text);
}
