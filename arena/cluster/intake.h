/* Reads a file of results, while other threads verify its matches and store their replays. */
#pragma once

#include "cluster/shard.h"

typedef struct {
    int number;
    PlayedMatch *match; /* it has no id if the ledger knew it, and so it was not stored */
    GError *rejection;  /* instead of a match */
    GError *failure;    /* to store it */
    char *text;
    gsize size;
    bool is_checked;
} ResultLine;

void result_line_free(ResultLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultLine, result_line_free)

typedef struct Intake Intake;

/* A file that is not there has no lines. */
Intake *intake_open(Ledger *ledger, const Shard *shard, const char *path, int threads);
void intake_free(Intake *intake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Intake, intake_free)

/* In the order of the file, or NULL after the last. */
ResultLine *intake_next(Intake *intake);

/* Fails if the file is there, and could not be read to its end. */
bool intake_check_read(const Intake *intake, const char *path, GError **error);

/* True if reading ended at a line that was too long. */
bool intake_overflowed(const Intake *intake);
