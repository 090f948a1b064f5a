#include "pages/captions.h"

#include "support/text.h"

static const char *keep(const MatchCaptions *captioned, char *text) {
    g_ptr_array_add(captioned->texts, text);
    return text;
}

/* A bot's prompt and rank belong to its current code, so an older version is shown without them. */
static void caption_side(MatchCaptions *captioned, const Visit *visit, const MatchSide *side,
                         int index) {
    const char *id = public_identity(side).id;
    g_autoptr(SubmittedBot) bot = id ? visit_ranked_bot(visit, id) : NULL;
    captioned->captions.sides[index].id = bot ? id : NULL;
    if (!bot || !g_str_equal(bot->who.source_hash, side->who.source_hash))
        return;
    const Standing *standing = visit_standing(visit, bot);
    captioned->captions.sides[index].rank = standing ? standing->rank : 0;
    captioned->captions.sides[index].prompt = keep(captioned, g_strdup(bot->prompt));
}

static MatchCaptions caption(const Visit *visit, const MatchRecord *record, const char *root) {
    MatchCaptions captioned = {.captions = {.public_url = visit->public_url, .brand = visit->brand},
                               .texts = texts_new()};
    for (int side = 0; side < SIDES; side++)
        caption_side(&captioned, visit, &record->sides[side], side);
    if (root) {
        captioned.captions.link =
            keep(&captioned, g_strdup_printf("%s/matches/%s%s", root, match_record_slug(record),
                                             visit_is_live(visit) ? "" : ".html"));
        if (visit_files(visit, record->id) == FILES_ALL)
            captioned.captions.files =
                keep(&captioned, g_strdup_printf("%s/files/%s", root, match_record_slug(record)));
    }
    return captioned;
}

MatchCaptions captions_for_file(const Visit *visit, const MatchRecord *record) {
    MatchCaptions captioned = caption(visit, record, visit->public_url);
    g_autofree char *shown = public_match_stamp(record);
    g_autoptr(GString) all = g_string_new(shown);
    keep(&captioned, brand_stamp(&visit->brand));
    for (guint i = 0; i < captioned.texts->len; i++)
        g_string_append_printf(all, "\n%s",
                               captioned.texts->pdata[i] ? (char *)captioned.texts->pdata[i] : "");
    captioned.captions.sides[0].rank = captioned.captions.sides[1].rank = 0;
    captioned.stamp = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all->str, -1);
    return captioned;
}

MatchCaptions captions_for_page(const Visit *visit, const MatchRecord *record) {
    MatchCaptions captioned = caption(visit, record, "..");
    Captions *captions = &captioned.captions;
    bool are_ranked = visit_is_live(visit) && captions->sides[0].id && captions->sides[1].id;
    captions->rules_have_changed = are_ranked && record->rule_set != visit->board->rule_set;
    if (are_ranked && !captions->rules_have_changed)
        captions->rematch = "../matches";
    return captioned;
}

void match_captions_clear(MatchCaptions *captioned) {
    g_free(captioned->stamp);
    g_ptr_array_unref(captioned->texts);
}
