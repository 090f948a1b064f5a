/* Where a virtual machine's own files are. All others are at the paths that they have on the host.
 */
#pragma once

#define GUEST_INIT "/init"
#define GUEST_WORKER "/botarena-worker"

/* The kernel's modules, which load in the order of their names. */
#define GUEST_MODULES "/modules"

/* The launcher's tunnel is this port of the machine's only device. */
#define GUEST_PORT_NUMBER "1"
