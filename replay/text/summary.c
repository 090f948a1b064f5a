#include "replay/story.h"

#include "replay/tally.h"
#include "support/table.h"
#include "support/text.h"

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
    table_add(table, "%d",
              tally_landed(&tally, ATTACK_MELEE) + tally_landed(&tally, ATTACK_RANGED));
    table_add(table, "%d",
              tally_missed(&tally, ATTACK_MELEE) + tally_missed(&tally, ATTACK_RANGED));
    table_add(table, "%d", tally.blocks);
    table_add(table, "%d", replay->result.faults[side]);
}

static void append_group(GString *out, const Replay *replay, const NoteGroup *group, bool colour) {
    const Note *note = group->first;
    bool fault = cause_kind(note->cause) == NOTE_FAULT,
         loud = fault || note->cause == CAUSE_FACING_KEY;
    g_autofree char *name = story_name(replay, note->side);
    g_autofree char *when =
        note->tick == TICK_LOAD
            ? g_strdup("while loading")
            : g_strdup_printf("%sat tick %d", group->count > 1 ? "first " : "", note->tick);
    g_autofree char *what = fault
                                ? g_strdup_printf("%d fault%s", group->count, plural(group->count))
                                : g_strdup(loud ? "!!! WARNING !!!" : "warning");
    g_autofree char *detail = g_strconcat(note->where, *note->where ? ": " : "", note->text, NULL);
    g_autofree char *line = text_line(detail, LONGEST_LINE);
    g_string_append_printf(out, "%s%s: %s, %s%s\n    %s\n",
                           colour ? (loud ? "\033[1;31m" : "\033[33m") : "", name, what, when,
                           colour ? "\033[0m" : "", line);
}

void story_problems(GString *out, const Replay *replay, bool colour) {
    g_autoptr(GArray) groups = notes_group(replay->notes);
    int shown[SIDES] = {0}, left_out = 0;
    if (groups->len > 0)
        g_string_append_c(out, '\n');
    for (guint i = 0; i < groups->len; i++) {
        const NoteGroup *group = &g_array_index(groups, NoteGroup, i);
        bool vital = cause_conduct(group->first->cause) == CONDUCT_FATAL ||
                     group->first->cause == CAUSE_FACING_KEY;
        if (shown[group->first->side]++ < MOST_GROUPS_SHOWN * (vital ? 100 : 1))
            append_group(out, replay, group, colour);
        else
            left_out++;
    }
    if (left_out)
        g_string_append_printf(out, "... and %d more: `show --logs` lists every one\n", left_out);
}

void story_summary(GString *out, const Replay *replay, bool colour) {
    g_autofree char *verdict = story_verdict(replay);
    g_string_append_printf(out, "%s%s%s, after %d tick%s (seed %" G_GINT64_FORMAT ").\n\n",
                           colour ? "\033[1;32m" : "", verdict, colour ? "\033[0m" : "",
                           replay->result.ticks, plural(replay->result.ticks), replay->seed);
    g_autoptr(Table) table =
        table_new("\tbot\tmodel\t>HP\t>melee dmg\t>ranged dmg\t>hits\t>misses\t>blocks\t>faults");
    for (int side = 0; side < SIDES; side++)
        add_row(table, replay, side);
    table_render(table, out, colour);
    story_problems(out, replay, colour);
}

static char *log_entry(const Note *note) {
    if (note->cause == CAUSE_PRINT)
        return text_printable(note->text);
    g_autofree char *entry =
        g_strconcat(cause_kind(note->cause) == NOTE_FAULT ? "fault: " : "warning: ", note->where,
                    *note->where ? ": " : "", note->text, "\n", note->traceback, NULL);
    return text_printable(entry);
}

void story_logs(GString *out, const Replay *replay, int first, int last) {
    for (guint i = 0; i < replay->notes->len; i++) {
        const Note *note = replay_note(replay, i);
        if (note->tick < first || note->tick > last)
            continue;
        g_autofree char *when =
            note->tick == TICK_LOAD ? g_strdup("load") : g_strdup_printf("tick %d", note->tick);
        g_autofree char *entry = log_entry(note);
        /* Every line is marked, so that a bot cannot print something that passes for ours. */
        for (char *rest = entry, *line; (line = strsep(&rest, "\n")) && (rest || *line);)
            g_string_append_printf(out, "%-9s %c| %s\n", when, 'A' + note->side, line);
    }
    if (replay->notes->len == 0)
        g_string_append(out, "Neither bot printed anything.\n");
}
