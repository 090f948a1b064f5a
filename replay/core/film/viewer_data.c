#include "replay/viewer_data.h"

#include "core/json.h"
#include "film/film.h"
#include "replay/story.h"
#include "replay/tally.h"

#include <math.h>

typedef struct {
    FILE *out;
    const Replay *replay;
    TextSet texts; /* strings repeat from tick to tick, so each is stored once */
} Packer;

static const char *comma(int index) {
    return index > 0 ? "," : "";
}

static void put_text_number(Packer *packer, const char *before, const char *text) {
    OWNED char *printable = text_chomp(text_printable(text));
    put_number(packer->out, before, text_set_add(&packer->texts, printable));
}

static void put_rounded(FILE *out, const char *before, double number, double parts) {
    put_number(out, before, round(number * parts) / parts + 0.0);
}

/* Writes a point's coordinates, rounded to about a ten-thousandth of the arena's width or finer. */
static void put_place(const Packer *packer, const char *before, Vector place) {
    double parts = packer->replay->rules.arena_size >= 50 ? 1e2 : 1e4;
    put_rounded(packer->out, before, place.x, parts);
    put_rounded(packer->out, ",", place.y, parts);
}

static void put_frame(Packer *packer, int position) {
    const World *world = replay_world(packer->replay, position);
    for (int side = 0; side < SIDES; side++) {
        const Fighter *fighter = &world->fighters[side];
        put_place(packer, side == 0 ? "[[" : ",[", fighter->position);
        put_rounded(packer->out, ",", atan2(fighter->facing.y, fighter->facing.x), 1e3);
        put_rounded(packer->out, ",", fighter->hp, 1e4);
        fprintf(packer->out, ",%d,%d]", fighter->cooldown, fighter->uses);
    }
    put(packer->out, "]");
}

/* Writes the action's doubles in base64, which is exact and takes half the space of decimal
 * digits. */
static void put_action_numbers(FILE *out, const Action *action) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const double numbers[] = {action->vector.x, action->vector.y, action->facing.x,
                              action->facing.y};
    unsigned char bytes[sizeof numbers + 1] = {0};
    size_t size = sizeof *numbers * (action->has_facing                ? 4
                                     : action_has_vector(action->type) ? 2
                                                                       : 0);
    memcpy(bytes, numbers, size);
    put(out, ",\"");
    for (size_t bit = 0; bit < 8 * size; bit += 6)
        fputc(digits[(bytes[bit / 8] << 8 | bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63], out);
    put(out, "\"");
}

static void put_act(Packer *packer, int index, int side) {
    const Tick *tick = replay_tick(packer->replay, index);
    const Action *action = &tick->decisions[side].action;
    TickEvent strike = tick_strike(tick, side);
    OWNED char *act = story_act(tick, side), *miss = story_miss(packer->replay, index, side),
               *told = text_format("%s%s", act, miss);
    put_text_number(packer, side == 0 ? "[[" : ",[", ACTION_TABLE[action->type].name);
    put_text_number(packer, ",", told);
    put_action_numbers(packer->out, action);
    if (strike.outcome != STRIKE_NONE)
        put_text_number(packer, ",", STRIKE_NAMES[strike.outcome]);
    put(packer->out, side == 0 ? "]" : "]]");
}

static void put_ticks(Packer *packer) {
    put(packer->out, ",\"frames\":[");
    for (int i = 0; i <= replay_length(packer->replay); i++) {
        put(packer->out, comma(i));
        put_frame(packer, i);
    }
    put(packer->out, "],\"acts\":[");
    for (int i = 0; i < replay_length(packer->replay); i++) {
        put(packer->out, comma(i));
        for (int side = 0; side < SIDES; side++)
            put_act(packer, i, side);
    }
    put(packer->out, "]");
}

static void put_notes(Packer *packer) {
    const Note *notes = packer->replay->notes, *log_ends[SIDES] = {0};
    put(packer->out, ",\"notes\":[");
    for (int i = 0; i < arrlen(notes); i++) {
        const Note *note = &notes[i];
        OWNED char *told = story_note(note), *text = text_format("%s\n%s", told, note->traceback);
        fprintf(packer->out, "%s[%d,%d,%d", comma(i), note->tick, note->side,
                cause_kind(note->cause));
        put_text_number(packer, ",", text);
        put(packer->out, "]");
        if (note->cause == CAUSE_LOG_FULL && !log_ends[note->side])
            log_ends[note->side] = note;
    }
    put(packer->out, "],\"logEnds\":[");
    for (int side = 0; side < SIDES; side++)
        if (log_ends[side])
            put_number(packer->out, comma(side), log_ends[side]->tick);
        else
            fprintf(packer->out, "%snull", comma(side));
    put(packer->out, "]");
}

static void put_marks(Packer *packer) {
    put(packer->out, ",\"marks\":[");
    for (int i = 0; i < arrlen(packer->replay->marks); i++) {
        const Mark *mark = &packer->replay->marks[i];
        fprintf(packer->out, "%s[%d,%d", comma(i), mark->tick, mark->side);
        put_text_number(packer, ",", SHAPE_NAMES[mark->shape]);
        put_text_number(packer, ",", mark->colour);
        put_text_number(packer, ",", mark->text);
        for (int number = 0; number < shape_number_count(mark->shape); number++)
            put_number(packer->out, ",", mark->numbers[number]);
        put(packer->out, "]");
    }
    put(packer->out, "]");
}

static void put_words(FILE *out, const Film *film) {
    put(out, ",\"remarks\":[");
    for (int i = 0; i < arrlen(film->remarks); i++) {
        const Remark *remark = &film->remarks[i];
        fprintf(out, "%s{\"from\":%d,\"until\":%d,\"side\":%d", comma(i), remark->from,
                remark->until, remark->side);
        put_text(out, ",\"text\":", remark->text);
        put(out, "}");
    }
    put(out, "],\"moments\":[");
    for (int i = 0; i < arrlen(film->moments); i++) {
        const Moment *moment = &film->moments[i];
        fprintf(out, "%s{\"side\":%d,\"kind\":\"%s\"", comma(i), moment->side,
                MOMENT_NAMES[moment->kind]);
        put_text(out, ",\"text\":", moment->text);
        put(out, ",\"runs\":[");
        for (int run = 0; run < arrlen(moment->runs); run++)
            fprintf(out, "%s[%d,%d]", comma(run), moment->runs[run].first, moment->runs[run].last);
        put(out, "]}");
    }
    put(out, "]");
}

static void put_film(Packer *packer) {
    FILE *out = packer->out;
    Film *film = film_new(packer->replay);
    fprintf(out, ",\"film\":{\"beatsASecond\":%d,\"widest\":%.14g,\"speeds\":[", BEATS_A_SECOND,
            film_widest(film));
    for (int i = 0; i < film->end; i++)
        put_number(out, comma(i), film->speeds[i]);
    for (int i = 0; i <= film->length; i++) {
        put_place(packer, i == 0 ? "],\"focuses\":[[" : "],[", film->focuses[i].centre);
        put_place(packer, ",", film->focuses[i].size);
    }
    put(out, "]],\"events\":[");
    for (int i = 0, count = 0; i < film->length; i++)
        if (film->eventful[i])
            put_number(out, comma(count++), i + 1);
    put(out, "],\"cues\":[");
    for (int i = 0; i < arrlen(film->cues); i++) {
        const Cue *cue = &film->cues[i];
        fprintf(out, "%s[%d,%d,%g,%.4g", comma(i), cue->tick, cue->side, cue->lasts, cue->reach);
        put_text_number(packer, ",", cue->figures);
        put_text_number(packer, ",", cue->words);
        if (!vector_is_zero(cue->place))
            put_place(packer, ",", cue->place);
        put(out, "]");
    }
    put(out, "]");
    put_words(out, film);
    put(out, "}");
    film_free(film);
}

static void put_figure(FILE *out, const char *before, const char *heading, double a, double b) {
    fprintf(out, "%s[\"%s\",\"%s\",\"%s\"]", before, heading, story_amount(a).text,
            story_amount(b).text);
}

static void put_ending(FILE *out, const Replay *replay) {
    OWNED char *verdict = story_verdict(replay), *cause = story_cause(replay, true),
               *detail = story_detail(replay);
    put_text(out, ",\"ending\":{\"winner\":", WINNER_NAMES[replay->result.winner]);
    put_text(out, ",\"verdict\":", verdict);
    put_text(out, ",\"cause\":", cause);
    put_text(out, ",\"detail\":", detail);
    Tally a = {0}, b = {0};
    tally_add(&a, replay, 0);
    tally_add(&b, replay, 1);
    put(out, ",\"figures\":[");
    put_figure(out, "", "damage", a.damage[ATTACK_MELEE] + a.damage[ATTACK_RANGED],
               b.damage[ATTACK_MELEE] + b.damage[ATTACK_RANGED]);
    if (replay->rules.hill_radius > 0)
        put_figure(out, ",", "hill", a.hill_dealt, b.hill_dealt);
    put_figure(out, ",", "hits", tally_hits(&a), tally_hits(&b));
    put_figure(out, ",", "misses", tally_misses(&a), tally_misses(&b));
    if (!replay->rules.parry || a.blocks + b.blocks > 0)
        put_figure(out, ",", "blocks", a.blocks, b.blocks);
    if (replay->rules.parry)
        put_figure(out, ",", "parries", a.parries, b.parries);
    put(out, "]}");
}

static void put_terms(FILE *out, const Rules *rules) {
    char **sentences = story_rules(rules);
    for (int i = 0; i < arrlen(sentences); i++)
        put_text(out, i > 0 ? "," : ",\"terms\":[", sentences[i]);
    put(out, "]");
    text_list_free(sentences);
}

/* Escapes every '<', so that the JSON is safe inside a <script> element. No other character can end
 * the element or change how it is parsed. */
static char *safe_in_script(const char *json) {
    Collector safe;
    collector_open(&safe);
    for (; *json; json++)
        put(safe.out, *json == '<' ? "\\u003c" : (char[]){*json, '\0'});
    return collector_close(&safe);
}

char *viewer_data(const Replay *replay) {
    Collector data;
    Packer packer = {.out = collector_open(&data), .replay = replay};
    OWNED char *rules = rules_to_text(&replay->rules);
    fprintf(data.out, "{\"rules\":%s", rules);
    put_terms(data.out, &replay->rules);
    put_ticks(&packer);
    put_notes(&packer);
    put_marks(&packer);
    put_film(&packer);
    put_ending(data.out, replay);
    put(data.out, ",\"texts\":[");
    for (int i = 0; i < arrlen(packer.texts.texts); i++)
        put_text(data.out, comma(i), packer.texts.texts[i]);
    put(data.out, "]}");
    text_set_clear(&packer.texts);
    OWNED char *json = collector_close(&data);
    return safe_in_script(json);
}
