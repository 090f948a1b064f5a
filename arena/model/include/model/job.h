/* A request from the web. It stays open until it is done or has failed, whatever becomes of the
 * server. */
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

/* How many of one sender's tries are played at once, not counting those that turned out slow. */
enum { TRIES_OF_A_SENDER = 2 };

/* How long tries are kept, and how much disk they may take together. */
typedef struct {
    double seconds, bytes;
} TryLimits;

extern const char *const JOB_KIND_NAMES[JOB_KINDS];
extern const char *const JOB_STATE_NAMES[JOB_STATES];

typedef struct {
    char *url, *repository, *owner;
    char *tail, *branch; /* or NULL; the tail is as in an RepoUrl */
    bool tail_names_file;
} SubmitRequest;

typedef struct {
    char *bot_ids[SIDES];
    gint64 seed;
} ChallengeRequest;

/* The answer and the bot's name are in the job's Paste. */
typedef struct {
    char
        *against; /* bot ids and EXAMPLE_SCHEME names, separated by spaces; empty for the default */
    bool verbatim; /* the pasted text is bot.py itself, and not a model's answer */
} TryRequest;

/* Each text is NULL until the try has got that far. */
typedef struct {
    bool has_code;
    char *findings; /* from findings_to_json */
    char *report;   /* Markdown for the model */
    char *notice;   /* why matches, prints or marks were left out */
} TryResult;

typedef struct {
    char *id;
    JobKind kind;
    char *sender;  /* a keyed hash of the network address of a try or an open submission; or NULL */
    char *subject; /* the repository and any branch, or the two bots and the seed */
    SubmitRequest submission;
    ChallengeRequest challenge;
    TryRequest try;
    TryResult result;
    JobState state;
    int attempts;
    gint64 created_at;
    char *bot_id, *match_id; /* what it has made so far; or NULL */
    char *error, *warning;   /* or NULL */
    bool try_later;          /* it failed through no fault of the bot's */
    int played, planned;     /* matches */
    /* What a submission fetched and registered, and its rank when it ended; or NULL or 0. */
    char *branch, *commit, *change;
    bool manifest_changed;
    gint64 source;
    int rank, competitors;
    int ahead;      /* open jobs of its kind from before it; not read for a list */
    gint64 cost_us; /* of its slowest bot; read only for a list */
} Job;

void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

static inline bool job_is_open(const Job *job) {
    return job->state < JOB_DONE;
}

/* False for a submission that was pasted. */
static inline bool job_fetches(const Job *job) {
    return job->submission.url;
}

/* True for two submissions of one repository that both have yet to register their bot. */
static inline bool jobs_share_a_fetch(const Job *one, const Job *other) {
    return one->submission.repository && !one->bot_id && !other->bot_id &&
           g_strcmp0(one->submission.repository, other->submission.repository) == 0;
}
