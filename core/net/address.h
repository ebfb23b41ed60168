/* IP addresses, as sockets, proxies and admins write them. */
#pragma once

#include "base/arena.h"

#include <netinet/in.h>

/* IPv4 is held in its IPv6 form, ::ffff:a.b.c.d. */
typedef struct in6_addr Address;

typedef struct AddressRange {
    Address first;
    int prefix_bits;
} AddressRange;

/* Takes a port too, and drops it: 192.0.2.1:80, [2001:db8::1]:80. */
bool address_parse(const char *text, Address *address);
/* One address, or CIDR such as 10.0.0.0/8. */
bool address_parse_range(const char *text, AddressRange *range);
bool address_in_range(Address address, AddressRange range);
bool address_is_loopback(Address address);
/* Loopback, or of a network that the internet does not route to. */
bool address_is_private(Address address);

const char *address_text(Arena *arena, Address address);
/* What limits count by: for IPv6 the /64, since one client holds all of that. */
const char *address_client_name(Arena *arena, Address address);
