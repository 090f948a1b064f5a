#include "replay/story.h"

#include "core/table.h"

#include "core/text.h"
#include "replay/tally.h"
#include <inttypes.h>

enum { MOST_GROUPS_SHOWN = 20, LONGEST_LINE = 600 };

static void add_row(Table *table, const Replay *replay, int side) {
    Tally tally = {0};
    tally_add(&tally, replay, side);
    table_add(table, "%c", 'A' + side);
    table_add(table, "%s", replay->bots[side].name);
    table_add(table, "%s", *replay->bots[side].llm ? replay->bots[side].llm : "-");
    table_add(table, "%s", story_amount(replay->result.hp[side]).text);
    table_add(table, "%s", story_amount(tally.damage[ATTACK_MELEE]).text);
    table_add(table, "%s", story_amount(tally.damage[ATTACK_RANGED]).text);
    if (replay->rules.hill_radius > 0)
        table_add(table, "%s", story_amount(tally.hill_dealt).text);
    table_add(table, "%d", tally_hits(&tally));
    table_add(table, "%d", tally_misses(&tally));
    table_add(table, "%d", tally.blocks);
    if (replay->rules.parry)
        table_add(table, "%d", tally.parries);
    table_add(table, "%d", replay->result.faults[side]);
}

char *story_note(const Note *note) {
    return text_format("%s%s%s", note->where, *note->where ? ": " : "", note->text);
}

static void append_group(FILE *out, const Replay *replay, const NoteGroup *group, bool colour) {
    const Note *note = group->first;
    bool fault = cause_kind(note->cause) == NOTE_FAULT,
         loud = fault || note->cause == CAUSE_FACING_KEY;
    OWNED char *name = story_name(replay, note->side);
    OWNED char *when =
        note->tick == TICK_LOAD
            ? strdup("while loading")
            : text_format("%sat tick %d", group->count > 1 ? "first " : "", note->tick);
    OWNED char *what = fault ? text_format("%d fault%s", group->count, plural(group->count))
                             : strdup(loud ? "!!! WARNING !!!" : "warning");
    OWNED char *detail = story_note(note);
    OWNED char *line = text_line(detail, LONGEST_LINE);
    fprintf(out, "%s%s: %s, %s%s\n    %s\n", colour ? (loud ? "\033[1;31m" : "\033[33m") : "", name,
            what, when, colour ? "\033[0m" : "", line);
}

void story_problems(FILE *out, const Replay *replay, bool colour) {
    NoteGroup *groups = notes_group(replay->notes);
    int shown[SIDES] = {0}, left_out = 0;
    if (arrlen(groups) > 0)
        fputc('\n', out);
    for (int i = 0; i < arrlen(groups); i++) {
        const NoteGroup *group = &groups[i];
        bool vital = cause_conduct(group->first->cause) == CONDUCT_FATAL ||
                     group->first->cause == CAUSE_FACING_KEY;
        if (shown[group->first->side]++ < MOST_GROUPS_SHOWN * (vital ? 100 : 1))
            append_group(out, replay, group, colour);
        else
            left_out++;
    }
    arrfree(groups);
    if (left_out)
        fprintf(out, "... and %d more: `show --logs` lists every one\n", left_out);
}

void story_summary(FILE *out, const Replay *replay, bool colour) {
    OWNED char *verdict = story_verdict(replay);
    fprintf(out, "%s%s%s, after %d tick%s (seed %" PRId64 ").\n\n", colour ? "\033[1;32m" : "",
            verdict, colour ? "\033[0m" : "", replay->result.ticks, plural(replay->result.ticks),
            replay->seed);
    OWNED char *heading = text_format(
        "\tbot\tmodel\t>HP\t>melee dmg\t>ranged dmg\t%s>hits\t>misses\t>blocks\t%s>faults",
        replay->rules.hill_radius > 0 ? ">hill dmg\t" : "",
        replay->rules.parry ? ">parries\t" : "");
    Table *table = table_new(heading);
    for (int side = 0; side < SIDES; side++)
        add_row(table, replay, side);
    table_render(table, out, colour);
    table_free(table);
    story_problems(out, replay, colour);
}

static char *log_entry(const Note *note) {
    if (note->cause == CAUSE_PRINT)
        return text_printable(note->text);
    OWNED char *told = story_note(note),
               *entry = text_format("%s: %s\n%s",
                                    cause_kind(note->cause) == NOTE_FAULT ? "fault" : "warning",
                                    told, note->traceback);
    return text_printable(entry);
}

void story_logs(FILE *out, const Replay *replay, int first, int last) {
    for (int i = 0; i < arrlen(replay->notes); i++) {
        const Note *note = &replay->notes[i];
        if (note->tick < first || note->tick > last)
            continue;
        OWNED char *when =
            note->tick == TICK_LOAD ? strdup("load") : text_format("tick %d", note->tick);
        OWNED char *entry = log_entry(note);
        /* Every line gets a prefix, so that a bot's output cannot pass for botarena's own. */
        for (char *rest = entry, *line; (line = strsep(&rest, "\n")) && (rest || *line);)
            fprintf(out, "%-9s %c| %s\n", when, 'A' + note->side, line);
    }
    if (arrlen(replay->notes) == 0)
        fputs("Neither bot printed anything.\n", out);
}
