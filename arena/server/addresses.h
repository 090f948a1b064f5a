/* Rate limits are counted for each client under a keyed hash of its network address, so that the
 * address stays hidden. The functions here call that hash the address's `name`.
 *
 * All calls from a chat product come from its provider's few addresses, so its users would share
 * one limit. To avoid that, the try page gives each player a ticket: the player's own hash plus a
 * signature. Calls to /mcp/TICKET count against that player's limits. */
#pragma once

#include <glib.h>

/* `address` is the client's network address, or its /64 prefix for IPv6. */
char *address_name(const char *secret, const char *address);
char *address_ticket(const char *secret, const char *name);

/* Returns the name in the ticket, or NULL if this arena did not issue the ticket. */
char *address_of_ticket(const char *secret, const char *ticket);
