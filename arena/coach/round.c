#include "coach/round.h"

json_t *round_json(const Round *round) {
    static const char *const outcomes[ROUND_OUTCOMES] = {"failed", "no_code", "errors", "no_better",
                                                         "best"};
    json_t *object =
        json_pack("{si so so* ss so}", "round", round->number, "folder", text_json(round->folder),
                  "existing", round->existing ? json_true() : NULL, "outcome",
                  outcomes[round->outcome], "detail", text_json(round->detail));
    const Record *record = &round->record;
    if (round->assumptions && round->assumptions->len > 0)
        json_object_set_new(object, "left_out", texts_json(round->assumptions));
    if (round_has_score(round))
        json_object_update_new(object,
                               json_pack("{sf sf si si si}", "score", round->score, "hp_margin",
                                         record->hp_margin, "wins", (int)record->wins, "draws",
                                         (int)record->draws, "losses", (int)record->losses));
    return object;
}

char *round_file_text(const Round *round) {
    g_autoptr(json_t) object = round_json(round);
    return json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
}

bool round_file_has_answer(const char *path) {
    g_autoptr(json_t) object = json_load_file(path, 0, NULL);
    const char *outcome = member_text(object, "outcome");
    return outcome && !g_str_equal(outcome, "failed") && !json_object_get(object, "existing");
}
