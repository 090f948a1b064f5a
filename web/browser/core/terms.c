/* Exports the game's rules, and the core's constants that the page and its workers also need. */
#include "fight.h"

#include "coach/try.h"
#include "wire/frames.h"

#include <math.h>

/* Returns the named rules, which the caller frees, or NULL for an unknown name. */
EXPORT Rules *core_rules(const char *name) {
    Rules rules;
    return rules_named(name, &rules) ? memcpy(malloc(sizeof rules), &rules, sizeof rules) : NULL;
}

EXPORT bool core_set_rule(Rules *rules, const char *key, double value) {
    const Rule *rule = rule_find(key);
    return rule && rules_set(rules, rule, value);
}

/* Call this after setting all of a replay's rules. Returns false if no match could be played with
 * those rules and this revision. */
EXPORT bool core_set_revision(Rules *rules, int revision) {
    return rules_bots_fit(rules) && rules_set_revision(rules, revision) &&
           rules_are_playable(rules);
}

/* Checks only the range of each value. core_verify reports angles that do not fit the rules. */
EXPORT bool core_set_angles(Rules *rules, double cone_cos, double turn_cos, double turn_sin) {
    rules->angles = (Angles){.cone_cos = cone_cos, .turn_cos = turn_cos, .turn_sin = turn_sin};
    return fabs(cone_cos) <= 1 && fabs(turn_cos) <= 1 && fabs(turn_sin) <= 1;
}

/* Returns the match's seed and rules as JSON for botarena_browser.load. Each rule is formatted so
 * that Python reads it as the right type, int or float. */
EXPORT char *core_terms(const Fight *fight, int side) {
    const Rules *rules = fight->rules;
    Collector json;
    fprintf(collector_open(&json),
            "{\"seed\":%llu,\"checks\":%d,\"revision\":%d,\"rules\":{\"cone_cos\":%.17e,"
            "\"turn_cos\":%.17e,\"turn_sin\":%.17e",
            (unsigned long long)(fight->checker ? (uint64_t)fight->checker->number
                                                : match_random_seed(fight->replay->seed, side)),
            fight->checker != NULL, rules->revision, rules->angles.cone_cos, rules->angles.turn_cos,
            rules->angles.turn_sin);
    for (const Rule *rule = RULE_TABLE; rule < RULE_TABLE + RULE_COUNT; rule++)
        fprintf(json.out, rule->whole ? ",\"%s\":%.0f" : ",\"%s\":%.17e", rule->key,
                rules_get(rules, rule));
    put(json.out, "}}");
    return collector_close(&json);
}

static void put_names(FILE *out, const char *key, const char *const *names, int count) {
    put_text(out, ",", key);
    for (int i = 0; i < count; i++)
        put_text(out, i ? "," : ":[", names[i]);
    put(out, "]");
}

EXPORT char *core_constants(void) {
    Collector json;
    const char *actions[ACTION_TYPE_COUNT];
    fprintf(collector_open(&json),
            "{\"LOG_LIMIT\":%d,\"MOST_MARKS_A_TICK\":%d,\"LARGEST_MARK\":%g,\"REPLAY_FORMAT\":%d,"
            "\"TRY_SECONDS\":%d,\"FRAMES\":{\"loaded\":%d,\"action\":%d,\"fault\":%d,"
            "\"warning\":%d,\"mark\":%d},\"ACTION_NUMBER_COUNTS\":",
            LOG_LIMIT, MOST_MARKS_A_TICK, LARGEST_MARK, REPLAY_FORMAT, TRY_SECONDS, FRAME_LOADED,
            FRAME_ACTION, FRAME_FAULT, FRAME_WARNING, FRAME_MARK);
    for (int type = 0; type < ACTION_TYPE_COUNT; type++) {
        actions[type] = ACTION_TABLE[type].name;
        put_number(json.out, type ? "," : "[",
                   2 * (action_has_vector(type) + action_takes_facing(type)));
    }
    put(json.out, "]");
    put_names(json.out, "ACTION_NAMES", actions, ACTION_TYPE_COUNT);
    put_names(json.out, "CAUSE_NAMES", CAUSE_NAMES, CAUSE_COUNT);
    put_names(json.out, "SHAPE_NAMES", SHAPE_NAMES, SHAPE_COUNT);
    put(json.out, "}");
    return collector_close(&json);
}
