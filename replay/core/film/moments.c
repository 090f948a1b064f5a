/* Collects each bot's hits, misses, faults, warnings and prints, and merges the repeats. */
#include "film/parts.h"

#include <ctype.h>
#include <string.h>

#include "core/text.h"
#include "film/misses.h"
#include "replay/story.h"

const char *const MOMENT_NAMES[MOMENT_KINDS] = {"hit",   "miss",    "parry", "hill",
                                                "fault", "warning", "print"};

/* Once a bot has MOST_OF_A_KIND distinct moments of one kind, the rest are merged into a single
 * moment called "(others)". */
enum { MOST_OF_A_KIND = 30, LONGEST_TEXT = 120, LONGEST_PRINT = 48, LONGEST_KEY = 40 };

/* The moments found so far for one side and kind. `keys` has each moment's key_of(), and `places`
 * has each moment's index in the film's `moments`. */
typedef struct {
    TextSet keys;
    int places[MOST_OF_A_KIND + 1];
} Known;

typedef struct {
    Film *film;
    Known known[SIDES][MOMENT_KINDS];
} Finder;

/* Returns the key by which repeats are recognised. Texts that differ only in their numbers and
 * whitespace get the same key. */
static char *key_of(const char *text, size_t most) {
    char *key = calloc(most + 1, 1), *end = key;
    for (const char *at = text; *at && end < key + most; at++) {
        bool is_exponent = at > text && isdigit((unsigned char)at[-1]) && at[0] == 'e' && at[1] &&
                           strchr("+-", at[1]);
        if (!is_exponent && !strchr("0123456789+-. \t\n", *at))
            *end++ = *at;
    }
    return key;
}

static Moment *moment_for(Finder *finder, int side, MomentKind kind, const char *text) {
    Known *known = &finder->known[side][kind];
    OWNED char *key = key_of(text, kind == MOMENT_PRINT ? LONGEST_KEY : LONGEST_TEXT);
    int count = (int)arrlen(known->keys.texts), index = text_set_find(&known->keys, key);
    if (index < 0 && count <= MOST_OF_A_KIND) {
        OWNED char *line = text_line(text, kind == MOMENT_PRINT ? LONGEST_PRINT : LONGEST_TEXT);
        Moment moment = {.side = side,
                         .kind = kind,
                         .text = strdup(count == MOST_OF_A_KIND ? "(others)"
                                        : *line                 ? line
                                                                : "(blank)")};
        index = text_set_add(&known->keys, key);
        known->places[index] = (int)arrlen(finder->film->moments);
        arrput(finder->film->moments, moment);
    }
    return &finder->film->moments[known->places[index < 0 ? MOST_OF_A_KIND : index]];
}

static void add(Finder *finder, int tick, int side, MomentKind kind, const char *text) {
    Moment *moment = moment_for(finder, side, kind, text);
    Run *last = moment->runs ? &arrlast(moment->runs) : NULL;
    bool goes_on = last && (last->last == tick || (last->last == tick - 1 && tick > 0));
    if (goes_on)
        last->last = tick;
    else
        arrput(moment->runs, ((Run){tick, tick}));
    if (tick >= 0 &&
        (!goes_on || kind == MOMENT_HIT || kind == MOMENT_PARRY || kind == MOMENT_FAULT))
        finder->film->eventful[tick] = true;
}

static void add_attack(Finder *finder, int index, int side) {
    const Replay *replay = finder->film->replay;
    const Tick *tick = replay_tick(replay, index);
    if (story_king(tick) == side)
        add(finder, index, side, MOMENT_HILL, "holds the hill alone");
    if (tick_strike(tick, 1 - side).outcome == STRIKE_PARRIED)
        add(finder, index, side, MOMENT_PARRY, "parries a shot");
    if (tick_strike(tick, side).outcome == STRIKE_NONE ||
        tick_strike(tick, side).outcome == STRIKE_PARRIED)
        return;
    OWNED char *act = story_act(tick, side);
    OWNED char *text =
        text_format("%s%s", act, miss_is_dodge(replay, index, side) ? ", dodged" : "");
    add(finder, index, side,
        strike_landed(tick_strike(tick, side).outcome) ? MOMENT_HIT : MOMENT_MISS, text);
}

static void add_note(Finder *finder, const Note *note) {
    static const MomentKind kinds[NOTE_KIND_COUNT] = {MOMENT_FAULT, MOMENT_WARNING, MOMENT_PRINT};
    OWNED char *text = story_note(note);
    add(finder, note->tick, note->side, kinds[cause_kind(note->cause)], text);
}

void film_find_moments(Film *film) {
    Finder finder = {.film = film};
    film->eventful = calloc((unsigned)film->length, sizeof(bool));
    for (int tick = 0; tick < film->length; tick++)
        for (int side = 0; side < SIDES; side++)
            add_attack(&finder, tick, side);
    for (int i = 0; i < arrlen(film->replay->notes); i++)
        add_note(&finder, &film->replay->notes[i]);
    for (int side = 0; side < SIDES; side++)
        for (int kind = 0; kind < MOMENT_KINDS; kind++)
            text_set_clear(&finder.known[side][kind].keys);
}
