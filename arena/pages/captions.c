#include "pages/captions.h"

#include "support/text.h"

static const char *keep(const MatchCaptions *billed, char *text) {
    g_ptr_array_add(billed->texts, text);
    return text;
}

/* A bot's prompt and rank belong to its current code, so an older version is shown without them. */
static void bill_side(MatchCaptions *billed, const Visit *visit, const MatchSide *side, int index) {
    const char *id = public_identity(side).id;
    g_autoptr(SubmittedBot) bot = id ? visit_ranked_bot(visit, id) : NULL;
    billed->captions.sides[index].id = bot ? id : NULL;
    if (!bot || !g_str_equal(bot->who.source_hash, side->who.source_hash))
        return;
    const Standing *standing = visit_standing(visit, bot);
    billed->captions.sides[index].rank = standing ? standing->rank : 0;
    billed->captions.sides[index].prompt = keep(billed, g_strdup(bot->prompt));
}

static MatchCaptions bill(const Visit *visit, const MatchRecord *record, const char *root) {
    MatchCaptions billed = {.captions = {.public_url = visit->public_url, .brand = visit->brand},
                            .texts = texts_new()};
    for (int side = 0; side < SIDES; side++)
        bill_side(&billed, visit, &record->sides[side], side);
    if (root) {
        billed.captions.link =
            keep(&billed, g_strdup_printf("%s/matches/%s%s", root, match_record_slug(record),
                                          visit_is_live(visit) ? "" : ".html"));
        if (visit_files(visit, record->id) == FILES_ALL)
            billed.captions.files =
                keep(&billed, g_strdup_printf("%s/files/%s", root, match_record_slug(record)));
    }
    return billed;
}

MatchCaptions captions_for_file(const Visit *visit, const MatchRecord *record) {
    MatchCaptions billed = bill(visit, record, visit->public_url);
    g_autofree char *shown = public_match_stamp(record);
    g_autoptr(GString) all = g_string_new(shown);
    keep(&billed, brand_stamp(&visit->brand));
    for (guint i = 0; i < billed.texts->len; i++)
        g_string_append_printf(all, "\n%s",
                               billed.texts->pdata[i] ? (char *)billed.texts->pdata[i] : "");
    billed.captions.sides[0].rank = billed.captions.sides[1].rank = 0;
    billed.stamp = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
    return billed;
}

MatchCaptions captions_for_page(const Visit *visit, const MatchRecord *record) {
    MatchCaptions billed = bill(visit, record, "..");
    Captions *captions = &billed.captions;
    if (visit_is_live(visit) && captions->sides[0].id && captions->sides[1].id)
        captions->rematch = "../matches";
    return billed;
}

void match_captions_clear(MatchCaptions *billed) {
    g_free(billed->stamp);
    g_ptr_array_unref(billed->texts);
}
