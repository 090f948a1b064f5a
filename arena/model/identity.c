#include "model/identity.h"

Identity identity_copy(const Identity *who) {
    return (Identity){g_strdup(who->id), g_strdup(who->name), g_strdup(who->label),
                      g_strdup(who->llm), g_strdup(who->source_hash)};
}

void identity_clear(Identity *who) {
    g_free(who->id);
    g_free(who->name);
    g_free(who->label);
    g_free(who->llm);
    g_free(who->source_hash);
}
