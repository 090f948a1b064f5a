/* Paths of the files that are specific to the virtual machine. All other files have the same paths
 * as on the host. */
#pragma once

#define GUEST_INIT "/init"
#define GUEST_WORKER "/botarena-worker"

/* The kernel's modules, which load in the order of their names. */
#define GUEST_MODULES "/modules"

/* The tunnel to the launcher uses this port of the machine's virtio serial device. */
#define GUEST_PORT_NUMBER "1"
