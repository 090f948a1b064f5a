#include "present/bots.h"

#include "model/paste.h"
#include "present/matches.h"
#include "present/standings.h"
#include "support/print.h"
#include "support/terminal.h"

json_t *bot_json(const SubmittedBot *bot, Audience audience) {
    bool shows_url = audience == FOR_OPERATOR || g_str_has_prefix(bot->url, "https://");
    JsonField fields[] = {
        PUBLIC("id", text_json(bot->who.id)),
        PUBLIC("name", text_json(bot->who.name)),
        PUBLIC("label", text_json(bot->who.label)),
        PUBLIC("llm", text_json(bot->who.llm)),
        PUBLIC("prompt", text_json(bot->prompt)),
        PUBLIC("url", text_json(shows_url ? bot->url : NULL)),
        PUBLIC("branch", text_json(bot->branch)),
        PUBLIC("owner", text_json(bot->owner)),
        PUBLIC("source_hash", text_json(bot->who.source_hash)),
        PUBLIC("versions", json_integer(bot->versions)),
        PUBLIC("version", json_integer(bot->version)),
        PUBLIC("commit", text_json(bot->commit)),
        PUBLIC("submitted_at", time_json(bot->submitted_at)),
        PUBLIC("retired", json_boolean(bot->retired)),
        PUBLIC("withdrawn", json_boolean(bot->withdrawn)),
        PUBLIC("same_code_as", text_json(submitted_bot_twin(bot))),
        {0},
    };
    return fields_json(audience, fields);
}

json_t *public_bot_json(const SubmittedBot *bot, const Standing *standing) {
    json_t *shown = bot_json(bot, FOR_PUBLIC);
    json_object_set_new(shown, "pasted", json_boolean(g_str_has_prefix(bot->url, PASTE_SCHEME)));
    json_object_set_new(shown, "refresh_problem", text_json(bot->refresh_problem));
    json_object_set_new(shown, "standing",
                        standing ? standing_json(standing, FOR_PUBLIC) : json_null());
    return shown;
}

json_t *bots_json(const GPtrArray *bots) {
    json_t *array = json_array();
    for (guint i = 0; i < bots->len; i++)
        json_array_append_new(array, bot_json(bots->pdata[i], FOR_OPERATOR));
    return array;
}

void print_bots(const GPtrArray *bots) {
    g_autoptr(Table) table = table_new("id\tname\tmodel\trepository\tbranch\tcommit\t>versions\t");
    for (guint i = 0; i < bots->len; i++) {
        const SubmittedBot *bot = bots->pdata[i];
        const char *cells[] = {bot->who.id, bot->who.name, bot->who.llm, bot->url, bot->branch};
        for (size_t column = 0; column < G_N_ELEMENTS(cells); column++)
            table_add(table, "%s", cells[column]);
        table_add(table, "%.10s", bot->commit);
        table_add(table, "%d", bot->versions);
        if (bot->retired || !submitted_bot_twin(bot))
            table_add(table, "%s", bot->retired ? "retired" : bot->withdrawn ? "withdrawn" : "");
        else
            table_add(table, "same code as %s", submitted_bot_twin(bot));
    }
    table_print(table);
}

json_t *submission_json(const Registration *registration, const Placement *placement,
                        const char *home) {
    json_t *object = bot_json(registration->bot, FOR_OPERATOR);
    members_add(object, "{ss so sb}", "status", CODE_CHANGE_NAMES[registration->change], "warning",
                text_json(registration->warning), "restored", registration->restored);
    if (placement)
        members_add(object, "{sI so si so}", "played", (json_int_t)placement->played, "standing",
                    standing_json(placement->standing, FOR_OPERATOR), "competitors",
                    (int)placement->standings->len, "best", matches_json(placement->best, home));
    return object;
}

static void print_placement(const Placement *placement) {
    const Standing *standing = placement->standing;
    if (placement->standings->len < 2) {
        puts("  It has nobody to fight yet: submit another bot, or try `botarena practice`.");
        return;
    }
    printf("  %s %d of %u: rating %.0f (%.0f to %.0f), won %d, drew %d, lost %d.\n",
           standing->provisional ? "Provisional rank" : "Rank", standing->rank,
           placement->standings->len, standing->rating, standing->low, standing->high,
           (int)standing->record.wins, (int)standing->record.draws, (int)standing->record.losses);
    if (placement->best->len > 0) {
        puts("\nIts best matches, for `botarena watch ID`:");
        print_matches(placement->best);
    }
}

void print_submission(const Registration *registration, const Placement *placement) {
    static const char *const openings[CODE_CHANGES] = {"Registered", "Updated",
                                                       "No change in the code of", "Withdrew"};
    const SubmittedBot *bot = registration->bot;
    print_safely(stdout, "%s %s (id %s), by %s\n  %s, branch %s, commit %.10s, version %d\n",
                 openings[registration->change], bot->who.name, bot->who.id, bot->who.llm, bot->url,
                 bot->branch, bot->commit, bot->version);
    if (registration->change == CODE_UNCHANGED && registration->manifest_changed)
        puts("  The changes to bot.yaml were applied.");
    else if (registration->change == CODE_UNCHANGED)
        puts(bot->url[0] == '/' ? "  Only what is committed counts."
                                : "  Only what is pushed counts.");
    if (bot->withdrawn)
        puts("  To enter it again, remove `withdrawn: true` from bot.yaml.");
    if (registration->restored)
        puts("  It was retired, and is back on the ladder.");
    if (submitted_bot_twin(bot))
        printf("  Bot %s has the same code, so the two are one competitor.\n",
               submitted_bot_twin(bot));
    if (placement)
        print_placement(placement);
}
