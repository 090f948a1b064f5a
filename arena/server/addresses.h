/* What a client's limits are counted under: a name that stands for its address, and hides it.
 *
 * A chat's calls come from its provider's few addresses. So the page gives each player a ticket,
 * which is that name with a signature, and calls to /mcp/TICKET count as the player's own. */
#pragma once

#include <glib.h>

/* The address is the client's, or for IPv6 its /64. */
char *address_name(const char *secret, const char *address);
char *address_ticket(const char *secret, const char *name);

/* NULL unless this arena made the ticket. */
char *address_of_ticket(const char *secret, const char *ticket);
