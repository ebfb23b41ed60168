/* Puts a host on the network: HTTP routes, WebSockets, the client's files and the admin socket. */
#pragma once

#include "kernel/host.h"

extern const System SERVER_SYSTEM;

/* `port` is the one that it listens on, which matters when `address` asks for any. */
Status server_listen(Arena *arena, Host *host, const char *address, int *port);
/* Returns on SIGINT or SIGTERM, or if the disk fails, once the players have been told. */
void server_run(Host *host);
