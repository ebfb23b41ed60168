#include "net/address.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <event2/util.h>

enum { ADDRESS_BITS = 128, IPV4_OFFSET_BYTES = 12, CLIENT_BYTES = 8 };

bool address_parse(const char *text, Address *address)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } parsed;
    if (evutil_parse_sockaddr_port(text, &parsed.any, &(int){sizeof parsed}))
        return false;
    if (parsed.any.sa_family == AF_INET6) {
        *address = parsed.v6.sin6_addr;
        return true;
    }
    *address = (Address){.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(address->s6_addr + IPV4_OFFSET_BYTES, &parsed.v4.sin_addr, sizeof parsed.v4.sin_addr);
    return true;
}

bool address_parse_range(const char *text, AddressRange *range)
{
    SCRATCH(arena);
    const char *slash = strchr(text, '/'), *first = arena_copy(&arena, text, strcspn(text, "/"));
    if (!address_parse(first, &range->first))
        return false;
    range->prefix_bits = ADDRESS_BITS;
    if (!slash)
        return true;
    char *end;
    long skipped = strchr(first, '.') ? IPV4_OFFSET_BYTES * 8 : 0, bits = strtol(slash + 1, &end, 10);
    if (end == slash + 1 || *end || bits < 0 || bits > ADDRESS_BITS - skipped)
        return false;
    range->prefix_bits = (int)(skipped + bits);
    return true;
}

bool address_in_range(Address address, AddressRange range)
{
    for (int bit = 0; bit < range.prefix_bits; bit++)
        if ((address.s6_addr[bit / 8] ^ range.first.s6_addr[bit / 8]) & (0x80 >> bit % 8))
            return false;
    return true;
}

static bool in_any(Address address, const char *const *ranges, size_t count)
{
    AddressRange range;
    for (size_t i = 0; i < count; i++)
        if (address_parse_range(ranges[i], &range) && address_in_range(address, range))
            return true;
    return false;
}

bool address_is_loopback(Address address)
{
    static const char *const RANGES[] = {"127.0.0.0/8", "::1"};
    return in_any(address, RANGES, COUNT_OF(RANGES));
}

bool address_is_private(Address address)
{
    static const char *const RANGES[] = {"10.0.0.0/8",     "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10",
                                         "169.254.0.0/16", "fc00::/7",      "fe80::/10"};
    return address_is_loopback(address) || in_any(address, RANGES, COUNT_OF(RANGES));
}

const char *address_text(Arena *arena, Address address)
{
    char *text = arena_alloc(arena, INET6_ADDRSTRLEN);
    return IN6_IS_ADDR_V4MAPPED(&address)
               ? inet_ntop(AF_INET, address.s6_addr + IPV4_OFFSET_BYTES, text, INET6_ADDRSTRLEN)
               : inet_ntop(AF_INET6, &address, text, INET6_ADDRSTRLEN);
}

const char *address_client_name(Arena *arena, Address address)
{
    if (!IN6_IS_ADDR_V4MAPPED(&address))
        memset(address.s6_addr + CLIENT_BYTES, 0, sizeof address.s6_addr - CLIENT_BYTES);
    return address_text(arena, address);
}
