#include "authoring/prompt.h"

#include "support/json.h"
#include "support/template.h"

#include <math.h>

/* Returns the facts that the prompt's tactical advice depends on. Beyond `dodge_distance`, a bot in
 * the middle of an attack's cone cannot leave the cone in one step. */
static json_t *tactics(const Rules *rules) {
    double distance = rules->move_speed / sin(CLAMP(rules->cone_degrees, 0.01, 90) * G_PI / 180);
    bool shots_kill = rules->ranged_uses * rules->ranged_damage >= rules->starting_hp;
    return json_pack("{sf sb sb sb}", "dodge_distance", round(distance * 10) / 10, "dodges_work",
                     distance > 2 * rules->bot_radius, "shots_kill", shots_kill, "no_escape",
                     shots_kill && rules->ranged_range >= rules->arena_size / 2);
}

/* Renders a template with `values` and the rules. Takes ownership of `values`. */
static char *render(const char *template, const Rules *rules, json_t *values) {
    members_add(values, "{sf sf si sf sf ss}", "touching", 2 * rules->bot_radius, "cone_cos",
                round(rules->angles.cone_cos * 1e4) / 1e4, "shot_period",
                rules->ranged_cooldown + 1, "start_gap", 0.4 * rules->arena_size, "all_shots",
                rules->ranged_uses * rules->ranged_damage, "python", SANDBOX_PYTHON);
    json_object_update_new(values, tactics(rules));
    json_object_set_new(values, "shows_more", json_boolean(rules->revision >= 2));
    for (int i = 0; i < RULE_COUNT; i++)
        json_object_set_new(values, RULE_TABLE[i].key,
                            number_json(rules_get(rules, &RULE_TABLE[i])));
    GString *text = g_string_new(NULL);
    template_render(text, AUTHORING_FILES, template, values);
    json_decref(values);
    return g_string_free(text, FALSE);
}

char *prompt_text(const Rules *rules) {
    return render("authoring/texts/prompt.md", rules, json_object());
}

char *prompt_for_agents(const Rules *rules) {
    return render("authoring/texts/AGENTS.md", rules, json_object());
}

char *prompt_for_forge(const Rules *rules, const ForgePrompt *brief) {
    json_t *best = brief->best_code ? json_pack("{so so}", "code", text_json(brief->best_code),
                                                "report", text_json(brief->best_report))
                                    : NULL;
    return render("authoring/texts/forge.md", rules,
                  json_pack("{so so sb so? so}", "idea", text_json(brief->idea), "context",
                            text_json(brief->context), "keeps_last", brief->keeps_last, "best",
                            best, "setback", text_json(brief->setback)));
}
