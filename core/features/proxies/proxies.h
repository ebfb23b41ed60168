/* What a request says of where it came from, and how much of that to believe. The settings are in config/server.lua.
 * A request that shows the proxy or the settings to be wrong is logged, with what to change, once in a while. */
#pragma once

#include "kernel/host.h"

#define CONNECTION_ROUTE "/api/connection"

extern const System PROXIES_SYSTEM;

/* The player's own address, as address_client_name gives it. */
const char *client_address(Arena *arena, const Host *host, HttpRequest *request);
/* The same, but NULL where no limit applies: under --dev, for this machine's own requests. */
const char *client_limited_address(Arena *arena, const Host *host, HttpRequest *request);
/* Whether the player reached the proxy over HTTPS. */
bool client_used_https(Arena *arena, const Host *host, HttpRequest *request);
/* False when a browser sent this from a page of another site. */
bool client_is_own_page(Arena *arena, const Host *host, HttpRequest *request);
