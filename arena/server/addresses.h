/* A client's rate limits are counted under a name: a keyed hash that hides its network address.
 *
 * All calls from a chat product come from its provider's few addresses. So the try page gives each
 * player a ticket, which is the player's name plus a signature, and calls to /mcp/TICKET count
 * against that player's own limits. */
#pragma once

#include <glib.h>

/* `address` is the client's network address, or its /64 prefix for IPv6. */
char *address_name(const char *secret, const char *address);
char *address_ticket(const char *secret, const char *name);

/* Returns the name in the ticket, or NULL if this arena did not issue the ticket. */
char *address_of_ticket(const char *secret, const char *ticket);
