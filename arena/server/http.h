/* Between libmicrohttpd and an Exchange. */
#pragma once

#include "server.h"

#include <microhttpd.h>

/* Takes over a listening socket. */
struct MHD_Daemon *http_start(Server *server, int listener);
