#include "coach/try.h"

char *try_explain_fewer(const Scorecard *card, double own_seconds, double opponents_seconds) {
    int played = 0;
    for (int index = 0; index < card->count; index++)
        played += card->scores[index].played;
    if (played == card->count)
        return NULL;
    if (own_seconds + opponents_seconds < TRY_OWN_SECONDS)
        return text_format("It got %d of the %d games, since a try ends after %d s of a server's "
                           "time. The bot or its opponents are slow, or the machine was busy.",
                           played, card->count, TRY_SECONDS);
    return text_format("%s, so it got %d of the %d games. It thought for %.1f s and its opponents "
                       "for %.1f s, and no game starts once that is %d s together.",
                       own_seconds > opponents_seconds ? "The bot is slow"
                                                       : "Its opponents are slow",
                       played, card->count, own_seconds, opponents_seconds, TRY_OWN_SECONDS);
}
