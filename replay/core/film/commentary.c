/* Writes the commentary: one remark at a time about what has just happened. A remark never gives
 * away what is to come, and is removed before any tick that would make it untrue. */
#include "film/parts.h"

#include "film/misses.h"
#include "replay/story.h"

#include <math.h>

/* A remark is normally shown for SHOWN_BEATS. A remark about a brief event, such as a parry, is
 * shown for READING_BEATS. A minor remark must wait until the previous remark is READING_BEATS
 * old. */
enum { SHOWN_BEATS = 24, READING_BEATS = 12 };

/* The shortest time for showing a remark: one second. A remark that would get less is dropped. */
enum { LEAST_BEATS = BEATS_A_SECOND };

/* A remark is made only if it stays true for a while: LEAD_HOLDS ticks for a new leader, and
 * MOVE_HOLDS ticks for what a bot is doing. A shorter lead is only part of an exchange of blows. */
enum { MOVE_HOLDS = LEAST_BEATS - 1, LEAD_HOLDS = 10 };

enum { STREAK = 5, LAST_TICKS = 50 };

typedef enum { SAID_LOW, SAID_FAULT, SAID_BLOCK, SAID_DODGE, SAID_COUNT } Said;

/* Returns true if a remark about this side is still true while the tick plays. */
typedef bool (*Claim)(const Tick *tick, int side);

typedef struct {
    Film *film;
    int index; /* the index of the current tick */
    const Tick *tick;
    char *names[SIDES];
    bool bled;
    bool last_is_vital; /* the last remark was about first blood or a parry */
    int leader;         /* the side last reported as leading, or WINNER_DRAW */
    int streaks[SIDES];
    /* The next tick on which each side is struck, as last found by survives_next_blow(). */
    int next_blows[SIDES];
    bool said[SIDES][SAID_COUNT];
    Claim claim; /* the condition for the last remark to stay up; NULL if it has none */
    int claimed_side;
    /* The beats since the last remark was made, and the beats for which that remark stays up. */
    double quiet_beats, shown_beats;
} Commentator;

/* Adds a remark, and takes ownership of `text`. Always returns true. */
static bool remark(Commentator *commentator, int side, char *text) {
    arrput(commentator->film->remarks,
           ((Remark){commentator->index + 1, commentator->index + 1, side, text}));
    commentator->claim = NULL;
    commentator->last_is_vital = false;
    commentator->quiet_beats = 0;
    commentator->shown_beats = SHOWN_BEATS;
    return true;
}

#define say(commentator, side, ...) remark(commentator, side, text_format(__VA_ARGS__))

static bool once(Commentator *commentator, int side, Said said) {
    bool first = !commentator->said[side][said];
    commentator->said[side][said] = true;
    return first;
}

static int leader_after(const Tick *tick) {
    double lead = tick->after.fighters[0].hp - tick->after.fighters[1].hp;
    return fabs(lead) <= TOLERANCE ? WINNER_DRAW : lead < 0;
}

static bool leads(const Tick *tick, int side) {
    return leader_after(tick) == side;
}

static bool is_quiet(const Tick *tick, int side) {
    return !tick_has_blow(tick);
}

static bool has_no_hit(const Tick *tick, int side) {
    return tick_strike(tick, 0).outcome != STRIKE_HIT && tick_strike(tick, 1).outcome != STRIKE_HIT;
}

static bool is_king(const Tick *tick, int side) {
    return story_king(tick) == side;
}

static bool keeps_streak(const Tick *tick, int side) {
    StrikeOutcome own = tick_strike(tick, side).outcome;
    return (own == STRIKE_NONE || own == STRIKE_HIT) &&
           !strike_landed(tick_strike(tick, 1 - side).outcome);
}

static bool will_hold(const Commentator *commentator, Claim claim, int side, int ticks) {
    const Film *film = commentator->film;
    for (int i = commentator->index + 1; i <= MIN(commentator->index + ticks, film->length - 1);
         i++)
        if (!claim(replay_tick(film->replay, i), side))
            return false;
    return true;
}

/* Keeps the latest remark up only as long as `claim` holds. Always returns true. */
static bool as_long_as(Commentator *commentator, Claim claim, int side) {
    commentator->claim = claim;
    commentator->claimed_side = side;
    return true;
}

static bool tell_first_blood(Commentator *commentator) {
    const Fighter *before = replay_before(commentator->film->replay, commentator->index),
                  *after = commentator->tick->after.fighters;
    bool bleeds[] = {after[0].hp < before[0].hp, after[1].hp < before[1].hp};
    if (commentator->bled || !(bleeds[0] || bleeds[1]))
        return false;
    commentator->leader = leader_after(commentator->tick);
    commentator->bled = true;
    if (!tick_has_blow(commentator->tick))
        return false;
    return bleeds[0] && bleeds[1]
               ? say(commentator, WINNER_DRAW, "First blood, on both sides at once")
               : say(commentator, bleeds[0], "First blood to %s", commentator->names[bleeds[0]]);
}

static bool tell_lead(Commentator *commentator) {
    int side = leader_after(commentator->tick), index = commentator->index;
    if (side == WINNER_DRAW || side == commentator->leader || index == 0 ||
        leads(replay_tick(commentator->film->replay, index - 1), side) ||
        !will_hold(commentator, leads, side, LEAD_HOLDS))
        return false;
    commentator->leader = side;
    return say(commentator, side, "%s takes the lead", commentator->names[side]) &&
           as_long_as(commentator, leads, side);
}

static bool tell_last_shot(Commentator *commentator, int side) {
    const Fighter *before = replay_before(commentator->film->replay, commentator->index);
    if (before[side].uses == 0 || commentator->tick->after.fighters[side].uses > 0)
        return false;
    return before[1 - side].uses > 0 && commentator->tick->after.fighters[1 - side].uses == 0
               ? say(commentator, WINNER_DRAW, "Both have fired their last shot")
               : say(commentator, side, "%s fires its last shot", commentator->names[side]);
}

static bool survives_next_blow(Commentator *commentator, int side) {
    const Film *film = commentator->film;
    int *next = &commentator->next_blows[side];
    for (*next = MAX(*next, commentator->index + 1); *next < film->length; ++*next)
        if (strike_landed(tick_strike(replay_tick(film->replay, *next), 1 - side).outcome))
            return replay_tick(film->replay, *next)->after.fighters[side].hp > 0;
    return false;
}

/* Says that one more hit will knock the bot out, if even the opponent's weaker weapon would do so.
 * Says nothing if the bot in fact survives the next blow, as it may by blocking. */
static bool tell_danger(Commentator *commentator, int side) {
    const Rules *rules = &commentator->film->replay->rules;
    const Fighter *after = commentator->tick->after.fighters;
    double weakest =
        fmin(rules->melee_damage, after[1 - side].uses ? rules->ranged_damage : INFINITY);
    return commentator->bled && after[side].hp <= weakest &&
           !survives_next_blow(commentator, side) && once(commentator, side, SAID_LOW) &&
           say(commentator, 1 - side, "One more hit knocks %s out", commentator->names[side]);
}

static bool tell_hill(Commentator *commentator) {
    const Rules *rules = &commentator->film->replay->rules;
    int king = story_king(commentator->tick);
    /* Announce a new hill on the tick after it moves, because that is when it is first drawn. */
    if (rules->hill_radius > 0 && commentator->index > 0 &&
        commentator->index % rules->hill_ticks == 0)
        return say(commentator, WINNER_DRAW, "The hill has moved");
    return king != NO_SIDE && (commentator->index == 0 || !is_king(commentator->tick - 1, king)) &&
           will_hold(commentator, is_king, king, MOVE_HOLDS) &&
           say(commentator, king, "%s has the hill, and drains HP", commentator->names[king]) &&
           as_long_as(commentator, is_king, king);
}

static bool tell_parry(Commentator *commentator, int side) {
    return tick_strike(commentator->tick, 1 - side).outcome == STRIKE_PARRIED &&
           say(commentator, side, "%s parried a shot!", commentator->names[side]);
}

static bool tell_detail(Commentator *commentator, int side) {
    const Tick *tick = commentator->tick;
    const char *name = commentator->names[side];
    bool stays_quiet = will_hold(commentator, is_quiet, side, MOVE_HOLDS);
    if (tick->decisions[side].conduct != CONDUCT_GOOD && stays_quiet &&
        once(commentator, side, SAID_FAULT))
        return say(commentator, 1 - side, "%s faults, and loses its turn", name) &&
               as_long_as(commentator, is_quiet, side);
    if (tick_strike(tick, 1 - side).outcome == STRIKE_BLOCKED &&
        will_hold(commentator, has_no_hit, side, MOVE_HOLDS) && once(commentator, side, SAID_BLOCK))
        return say(commentator, side, "%s turns its back and blocks", name) &&
               as_long_as(commentator, has_no_hit, side);
    if (stays_quiet && miss_is_dodge(commentator->film->replay, commentator->index, 1 - side) &&
        once(commentator, side, SAID_DODGE))
        return say(commentator, side, "%s steps out of the way", name) &&
               as_long_as(commentator, is_quiet, side);
    return tick_strike(tick, side).outcome == STRIKE_HIT && commentator->streaks[side] == STREAK &&
           will_hold(commentator, keeps_streak, side, MOVE_HOLDS) &&
           say(commentator, side, "%s lands %d in a row", name, STREAK) &&
           as_long_as(commentator, keeps_streak, side);
}

static bool tell_clock(Commentator *commentator) {
    int most = commentator->film->replay->rules.max_ticks;
    return most >= 3 * LAST_TICKS && commentator->index + 1 == most - LAST_TICKS &&
           say(commentator, WINNER_DRAW, "The last %d ticks", LAST_TICKS);
}

static void tell_end(Commentator *commentator) {
    const Result *result = &commentator->film->replay->result;
    int side = (int)result->winner;
    if (result->reason == REASON_TICK_LIMIT)
        say(commentator, WINNER_DRAW, "Time is up");
    else if (side == WINNER_DRAW)
        say(commentator, side,
            result->reason == REASON_KNOCKOUT ? "Both are down!" : "Both forfeit");
    else
        say(commentator, side, result->reason == REASON_KNOCKOUT ? "%s is down!" : "%s forfeits",
            commentator->names[1 - side]);
}

static void count_streaks(Commentator *commentator) {
    const Tick *tick = commentator->tick;
    for (int side = 0; side < SIDES; side++)
        commentator->streaks[side] =
            keeps_streak(tick, side)
                ? commentator->streaks[side] + (tick_strike(tick, side).outcome == STRIKE_HIT)
                : 0;
}

static void tell_tick(Commentator *commentator) {
    count_streaks(commentator);
    bool was_read = commentator->quiet_beats >= LEAST_BEATS;
    if (tell_first_blood(commentator)) {
        commentator->last_is_vital = true;
        return;
    }
    if ((was_read || !commentator->last_is_vital) &&
        (tell_parry(commentator, 0) || tell_parry(commentator, 1))) {
        commentator->last_is_vital = true;
        commentator->shown_beats = READING_BEATS;
        return;
    }
    if ((was_read || !commentator->last_is_vital) &&
        (tell_last_shot(commentator, 0) || tell_last_shot(commentator, 1)))
        return;
    if (!was_read)
        return;
    if (tell_hill(commentator)) {
        commentator->shown_beats = READING_BEATS;
        return;
    }
    if (tell_lead(commentator) || tell_clock(commentator) ||
        commentator->quiet_beats < READING_BEATS)
        return;
    if (!tell_danger(commentator, 0) && !tell_danger(commentator, 1) &&
        (tell_detail(commentator, 0) || tell_detail(commentator, 1)))
        commentator->shown_beats = READING_BEATS;
}

static void prolong_last(const Film *film, int until) {
    if (arrlen(film->remarks) > 0)
        arrlast(film->remarks).until = until;
}

/* Removes the remarks that would be shown too briefly to read, because a more important remark or
 * the end of the match cuts them short. */
static void drop_unreadable(Film *film) {
    for (int i = (int)arrlen(film->remarks); i-- > 0;) {
        double beats = 0;
        for (int position = film->remarks[i].from;
             position < MIN(film->remarks[i].until, film->length); position++)
            beats += 1 / film->speeds[position];
        if (beats < LEAST_BEATS - 1) {
            free(film->remarks[i].text);
            arrdel(film->remarks, i);
        }
    }
}

void film_comment(Film *film) {
    Commentator commentator = {
        .film = film,
        .leader = WINNER_DRAW,
        .quiet_beats = SHOWN_BEATS,
        .names = {story_short_name(film->replay, 0), story_short_name(film->replay, 1)}};
    for (int index = 0; index < film->length - 1; index++) {
        commentator.index = index;
        commentator.tick = replay_tick(film->replay, index);
        commentator.quiet_beats += 1 / film->speeds[index];
        tell_tick(&commentator);
        if (commentator.claim &&
            !will_hold(&commentator, commentator.claim, commentator.claimed_side, 1))
            commentator.shown_beats = 0;
        if (commentator.quiet_beats < commentator.shown_beats)
            prolong_last(film, index + 2);
    }
    drop_unreadable(film);
    commentator.index = film->length - 1;
    tell_end(&commentator);
    prolong_last(film, film->end + 1);
    free(commentator.names[0]);
    free(commentator.names[1]);
}
