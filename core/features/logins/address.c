#include "features/logins/address.h"

const char *client_address(Arena *arena, const Host *host, HttpRequest *request)
{
    bool behind_proxy = value_bool(version_config(host->version, "server"), "behind_proxy");
    return host->setup->dev ? NULL : http_client(arena, request, behind_proxy);
}
