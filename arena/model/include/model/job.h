/* A job is a request from the web. It stays open until it is done or has failed, even if the server
 * stops or restarts. */
#pragma once

#include "engine/tick.h"

#include <glib.h>

typedef enum { JOB_SUBMIT, JOB_CHALLENGE, JOB_TRY, JOB_KINDS } JobKind;
typedef enum {
    JOB_QUEUED,
    JOB_FETCHING,
    JOB_CHECKING,
    JOB_FIGHTING,
    JOB_DONE,
    JOB_FAILED,
    JOB_STATES
} JobState;

/* Where an arena's tries are played. */
typedef enum { TRIES_ON_SERVER, TRIES_IN_BROWSER, TRIES_OFF, TRY_MODES } TryMode;

enum { TRY_MOST_BYTES = 256 << 10, TRY_MOST_OPPONENTS = 8 };

/* The most tries from one sender that are played at the same time. Tries that turn out to be slow
 * do not count towards this limit. */
enum { TRIES_OF_A_SENDER = 2 };

/* How long tries are kept, and how much disk they may take together. */
typedef struct {
    double seconds, bytes;
} TryLimits;

extern const char *const JOB_KIND_NAMES[JOB_KINDS];
extern const char *const JOB_STATE_NAMES[JOB_STATES];

typedef struct {
    char *url, *repository, *owner;
    char *tail, *branch; /* Each may be NULL. `tail` is what follows /tree/ or the like in a URL. */
    bool tail_names_file;
} SubmitRequest;

typedef struct {
    char *bot_ids[SIDES];
    gint64 seed;
} ChallengeRequest;

/* A request to try out a model's answer. The answer and the bot's name are in the job's Paste. */
typedef struct {
    /* The opponents: bot ids and EXAMPLE_SCHEME names, separated by spaces. Empty for the default
     * opponents. */
    char *against;
    bool verbatim; /* the pasted text is bot.py itself, and not a model's answer */
} TryRequest;

/* Each string is NULL until the try reaches the step that produces it. */
typedef struct {
    bool has_code;
    char *findings; /* from findings_to_json */
    char *rating;   /* from try_rating_json */
    char *report;   /* Markdown for the model */
    char *notice;   /* Explains why some matches, or their debugging output, were left out. */
} TryResult;

typedef struct {
    char *id;
    JobKind kind;
    JobState state;
    /* A keyed hash of the sender's network address, for a try or an open submission. May be
     * NULL. */
    char *sender;
    /* What the job is about: the repository and any branch, or the two bots and the seed. */
    char *subject;
    SubmitRequest submission;
    ChallengeRequest challenge;
    TryRequest try;
    TryResult result;
    gint64 created_at;
    char *bot_id, *match_id; /* The bot and the match that the job has created. Each may be NULL. */
    char *error, *warning;   /* Each may be NULL. */
    int played, planned;     /* Numbers of matches. */
    bool try_later;          /* Set when the job failed through no fault of the bot. */
    /* The next fields say what a submission fetched and registered, and the bot's rank when the job
     * ended. Each is NULL or 0 if it is not known. */
    bool manifest_changed;
    char *branch, *commit, *change;
    gint64 source;
    int rank, competitors;

    int attempts;
    /* The number of open jobs of the same kind that are ahead in the queue. ledger_open_jobs does
     * not fill it in. */
    int ahead;
    /* The time that the job's slowest bot takes in one match. Only ledger_open_jobs fills it in. */
    gint64 cost_us;
} Job;

void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

static inline bool job_is_open(const Job *job) {
    return job->state < JOB_DONE;
}

/* Returns true if the job fetches its bot from a repository. A pasted submission does not. */
static inline bool job_fetches(const Job *job) {
    return job->submission.url;
}

/* Returns true if both jobs submit the same repository, and neither has registered its bot yet. */
static inline bool jobs_share_a_fetch(const Job *one, const Job *other) {
    return one->submission.repository && !one->bot_id && !other->bot_id &&
           g_strcmp0(one->submission.repository, other->submission.repository) == 0;
}
