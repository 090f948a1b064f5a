/* Reads the flags that say how forge reaches its model. */
#pragma once

#include "authoring/reply.h"
#include "cli/invocation.h"

typedef struct {
    Model model;
    char *key;
} ModelFlags;

bool model_flags_read(const Invocation *invocation, ModelFlags *flags, GError **error);
void model_flags_clear(ModelFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModelFlags, model_flags_clear)
