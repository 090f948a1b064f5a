/* Keeps where each run of the ladder has left the bots. */
#pragma once

#include "contest/contest.h"

/* The standings are the ladder's. A run that has changed nobody's place adds nothing. */
bool history_record(const Contest *ladder, const GArray *standings, GError **error);
