/* Turns libmicrohttpd's requests into Exchanges, and sends their replies. */
#pragma once

#include "server.h"

#include <microhttpd.h>

/* Takes ownership of `listener`, a listening socket. */
struct MHD_Daemon *http_start(Server *server, int listener);
