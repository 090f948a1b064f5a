#include "model/identity.h"

#include <stdbool.h>
#include <string.h>

Identity identity_copy(const Identity *who) {
    return (Identity){.id = g_strdup(who->id),
                      .name = g_strdup(who->name),
                      .label = g_strdup(who->label),
                      .llm = g_strdup(who->llm),
                      .source_hash = g_strdup(who->source_hash),
                      .kin = who->kin};
}

void identity_clear(Identity *who) {
    g_free(who->id);
    g_free(who->name);
    g_free(who->label);
    g_free(who->llm);
    g_free(who->source_hash);
}

void identity_hide_path(Identity *who) {
    if (who->id || g_str_equal(who->label, who->name) ||
        (g_str_has_prefix(who->label, who->name) &&
         strstr(who->label + strlen(who->name), "(https://")))
        return;
    g_free(who->label);
    who->label = who->source_hash ? g_strdup_printf("%s (%.8s)", who->name, who->source_hash)
                                  : g_strdup(who->name);
}

void identities_add(GArray **identities, Identity who) {
    if (!*identities) {
        *identities = g_array_new(FALSE, FALSE, sizeof(Identity));
        g_array_set_clear_func(*identities, (GDestroyNotify)identity_clear);
    }
    g_array_append_val(*identities, who);
}

/* Separators are dropped, except between two digits: "3-5" becomes "3.5", and not "35". */
char *model_key(const char *llm) {
    g_autofree char *folded = g_utf8_casefold(llm, -1);
    GString *key = g_string_new(NULL);
    bool after_gap = false;
    for (const char *at = folded; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool gap = g_unichar_isspace(letter) || letter == '_' || letter == '.' ||
                   g_unichar_type(letter) == G_UNICODE_DASH_PUNCTUATION;
        if (after_gap && g_ascii_isdigit(*at) && key->len > 0 &&
            g_ascii_isdigit(key->str[key->len - 1]))
            g_string_append_c(key, '.');
        if (!gap)
            g_string_append_unichar(key, letter);
        after_gap = gap;
    }
    return g_string_free(key, FALSE);
}
