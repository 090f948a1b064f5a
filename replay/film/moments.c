/* Each bot's hits, misses, faults, warnings and prints, with repeats folded. */
#include "film/parts.h"

#include <string.h>

#include "film/misses.h"
#include "replay/story.h"
#include "support/text.h"

const char *const MOMENT_NAMES[MOMENT_KINDS] = {"hit", "miss", "fault", "warning", "print"};

/* Past this many of one kind, a bot's others are folded into one. */
enum { MOST_OF_A_KIND = 30, LONGEST_TEXT = 120, LONGEST_PRINT = 48, LONGEST_KEY = 40 };

/* For one side and kind: what each moment is known by, and its place among the film's. */
typedef struct {
    char *keys[MOST_OF_A_KIND + 1];
    guint places[MOST_OF_A_KIND + 1];
    int count;
} Known;

typedef struct {
    Film *film;
    Known known[SIDES][MOMENT_KINDS];
} Finder;

static void clear_moment(void *data) {
    Moment *moment = data;
    g_free(moment->text);
    g_array_unref(moment->runs);
}

/* Texts that differ only in their numbers, and in the spaces that pad those, count as repeats. */
static char *key_of(const char *text, gsize most) {
    GString *key = g_string_new(NULL);
    for (const char *at = text; *at && key->len < most; at++) {
        bool is_exponent =
            at > text && g_ascii_isdigit(at[-1]) && at[0] == 'e' && at[1] && strchr("+-", at[1]);
        if (!is_exponent && !g_ascii_isdigit(*at) && !strchr("+-. \t\n", *at))
            g_string_append_c(key, *at);
    }
    return g_string_free(key, FALSE);
}

static Moment *moment_for(Finder *finder, int side, MomentKind kind, const char *text) {
    GArray *moments = finder->film->moments;
    Known *known = &finder->known[side][kind];
    g_autofree char *line = text_line(text, kind == MOMENT_PRINT ? LONGEST_PRINT : LONGEST_TEXT);
    g_autofree char *key = key_of(text, kind == MOMENT_PRINT ? LONGEST_KEY : LONGEST_TEXT);
    int index = 0;
    while (index < MIN(known->count, MOST_OF_A_KIND) && !g_str_equal(known->keys[index], key))
        index++;
    if (index == known->count) {
        Moment moment = {side, kind,
                         g_strdup(index == MOST_OF_A_KIND ? "(others)"
                                  : *line                 ? line
                                                          : "(blank)"),
                         g_array_new(FALSE, FALSE, sizeof(Run))};
        known->keys[known->count] = g_steal_pointer(&key);
        known->places[known->count++] = moments->len;
        g_array_append_val(moments, moment);
    }
    return &g_array_index(moments, Moment, known->places[index]);
}

static void add(Finder *finder, int tick, int side, MomentKind kind, const char *text) {
    GArray *runs = moment_for(finder, side, kind, text)->runs;
    Run *last = runs->len ? &g_array_index(runs, Run, runs->len - 1) : NULL;
    bool goes_on = last && (last->last == tick || (last->last == tick - 1 && tick > 0));
    if (goes_on)
        last->last = tick;
    else
        g_array_append_vals(runs, &(Run){tick, tick}, 1);
    if (tick >= 0 && (!goes_on || kind == MOMENT_HIT || kind == MOMENT_FAULT))
        finder->film->eventful[tick] = true;
}

static void add_attack(Finder *finder, int index, int side) {
    const Replay *replay = finder->film->replay;
    const Tick *tick = replay_tick(replay, index);
    if (tick_strike(tick, side).outcome == STRIKE_NONE)
        return;
    g_autofree char *act = story_act(tick, side);
    g_autofree char *text =
        g_strconcat(act, miss_is_dodge(replay, index, side) ? ", dodged" : "", NULL);
    add(finder, index, side,
        strike_landed(tick_strike(tick, side).outcome) ? MOMENT_HIT : MOMENT_MISS, text);
}

static void add_note(Finder *finder, const Note *note) {
    static const MomentKind kinds[NOTE_KIND_COUNT] = {MOMENT_FAULT, MOMENT_WARNING, MOMENT_PRINT};
    g_autofree char *text = g_strconcat(note->where, *note->where ? ": " : "", note->text, NULL);
    add(finder, note->tick, note->side, kinds[cause_kind(note->cause)], text);
}

void film_find_moments(Film *film) {
    Finder finder = {film};
    film->eventful = g_new0(bool, film->length);
    film->moments = g_array_new(FALSE, FALSE, sizeof(Moment));
    g_array_set_clear_func(film->moments, clear_moment);
    for (int tick = 0; tick < film->length; tick++)
        for (int side = 0; side < SIDES; side++)
            add_attack(&finder, tick, side);
    for (guint i = 0; i < film->replay->notes->len; i++)
        add_note(&finder, replay_note(film->replay, i));
    for (int side = 0; side < SIDES; side++)
        for (int kind = 0; kind < MOMENT_KINDS; kind++)
            for (int i = 0; i < finder.known[side][kind].count; i++)
                g_free(finder.known[side][kind].keys[i]);
}
