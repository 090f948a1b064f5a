#include "model/submitted_bot.h"

const char *const CODE_CHANGE_NAMES[CODE_CHANGES] = {"new", "updated", "unchanged", "withdrawn"};

void submitted_bot_free(SubmittedBot *bot) {
    identity_clear(&bot->who);
    g_free(bot->repository);
    g_free(bot->branch);
    g_free(bot->url);
    g_free(bot->owner);
    g_free(bot->prompt);
    g_free(bot->commit);
    g_free(bot->ca_file);
    g_free(bot->competitor);
    g_free(bot->refresh_problem);
    g_free(bot->broken_commit);
    g_free(bot);
}

const char *submitted_bot_twin(const SubmittedBot *bot) {
    return bot->withdrawn || g_strcmp0(bot->competitor, bot->who.id) == 0 ? NULL : bot->competitor;
}

void version_free(Version *version) {
    g_free(version->source_hash);
    g_free(version->commit);
    g_free(version);
}
