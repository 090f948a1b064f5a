#include "addresses.h"

#include <string.h>

enum { DIGITS = 16 };

static char *sign(const char *secret, const char *purpose, const char *text) {
    g_autofree char *signed_text = g_strconcat(purpose, " ", text, NULL);
    char *digits = g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)secret,
                                             strlen(secret), signed_text, -1);
    digits[DIGITS] = '\0';
    return digits;
}

char *address_name(const char *secret, const char *address) {
    return sign(secret, "address", address);
}

char *address_ticket(const char *secret, const char *name) {
    g_autofree char *signature = sign(secret, "ticket", name);
    return g_strconcat(name, signature, NULL);
}

char *address_of_ticket(const char *secret, const char *ticket) {
    g_autofree char *name = g_strndup(ticket, DIGITS), *expected = address_ticket(secret, name);
    /* Compare hashes of the two tickets instead of the tickets themselves, so that the time taken
     * reveals nothing about the correct ticket. */
    g_autofree char *given = sign(secret, "compared", ticket),
                    *right = sign(secret, "compared", expected);
    return g_str_equal(given, right) ? g_steal_pointer(&name) : NULL;
}
