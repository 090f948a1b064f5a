#include "authoring/round.h"

#include "support/text.h"

const char *const ROUND_OUTCOME_NAMES[ROUND_OUTCOMES] = {"failed", "no_code", "errors", "no_better",
                                                         "best"};

json_t *round_json(const Round *round) {
    json_t *object =
        json_pack("{si so so* ss so}", "round", round->number, "folder", text_json(round->folder),
                  "existing", round->existing ? json_true() : NULL, "outcome",
                  ROUND_OUTCOME_NAMES[round->outcome], "detail", text_json(round->detail));
    const Record *record = &round->record;
    if (round->assumptions && round->assumptions->len > 0)
        json_object_set_new(object, "left_out", texts_json(round->assumptions));
    members_add(object, "{sb so sI sI}", "cut_off", round->cut_off, "finish_reason",
                text_json(round->finish_reason), "input_tokens", (json_int_t)round->tokens.input,
                "output_tokens", (json_int_t)round->tokens.output);
    if (round_has_score(round))
        members_add(object, "{sf sf si si si}", "score", round->score, "hp_margin",
                    record->hp_margin, "wins", (int)record->wins, "draws", (int)record->draws,
                    "losses", (int)record->losses);
    return object;
}

char *round_file_text(const Round *round) {
    g_autoptr(json_t) object = round_json(round);
    return json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
}

Round *round_read(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "score.json", NULL);
    g_autoptr(json_t) object = json_load_file(path, 0, NULL);
    const char *name = member_text(object, "outcome"), *detail = member_text(object, "detail");
    int outcome = name && detail ? text_index(name, ROUND_OUTCOME_NAMES, ROUND_OUTCOMES) : -1;
    if (outcome < 0)
        return NULL;
    Round round = {.number = (int)member_integer(object, "round"),
                   .folder = g_strdup(folder),
                   .existing = json_object_get(object, "existing") != NULL,
                   .outcome = (RoundOutcome)outcome,
                   .detail = g_strdup(detail),
                   .record = {.wins = member_integer(object, "wins"),
                              .draws = member_integer(object, "draws"),
                              .losses = member_integer(object, "losses"),
                              .hp_margin = member_number(object, "hp_margin")},
                   .score = member_number(object, "score"),
                   .cut_off = json_is_true(json_object_get(object, "cut_off")),
                   .finish_reason = g_strdup(member_text(object, "finish_reason")),
                   .tokens = {.input = member_integer(object, "input_tokens"),
                              .output = member_integer(object, "output_tokens")}};
    return g_memdup2(&round, sizeof round);
}

void round_free(Round *round) {
    g_free(round->folder);
    g_free(round->detail);
    g_free(round->finish_reason);
    g_clear_pointer(&round->assumptions, g_ptr_array_unref);
    g_free(round);
}
