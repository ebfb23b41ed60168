#include "features/assets/published.h"

#include "base/rng.h"
#include "kernel/version/mods.h"
#include "net/site.h"

#define PUBLISHED "published file"

const char *asset_publish(Call *call, const char *folder, Value bytes, const char *suffix)
{
    const char *url =
        arena_format(call->arena, "/%s/%s%s", folder, id_of(call->arena, bytes.text, bytes.count), suffix);
    if (!version_find(call->version, PUBLISHED, url)) {
        Value *kept = ARENA_NEW(&call->version->arena, Value);
        *kept = bytes;
        version_append(call, PUBLISHED, (Definition){.name = url, .spec = kept});
    }
    return url;
}

Status asset_outcome(Call *call, Status status)
{
    if (!status.error)
        return OK;
    if (!call->version->sources.restored)
        return mistake(call, "%s", status.error->message);
    version_warn(call->version, "%s: going without it: %s", vm_where(call->arena, call->mod->vm),
                 status.error->message);
    return OK;
}

/* Each file is copied out of the version when it is first asked for, since an answer may outlast a reload. */
void assets_serve(Host *host, Map *sites, HttpRequest *request)
{
    const Definition *file = version_find(host->version, PUBLISHED, http_path(request));
    if (file && !map_get(sites, file->name))
        map_put(sites, file->name, site_new(V_MAP({file->name + 1, *(const Value *)file->spec})));
    /* Opened in a tab of its own, it gets no origin and can run and load nothing. */
    http_set_header(request, "Content-Security-Policy", "sandbox; default-src 'none'");
    if (!file || !site_serve(map_get(sites, file->name), request))
        http_refuse(request, 404, "not_found", "There is no such file.");
}

static void free_site(void *site)
{
    site_free(site);
}

void assets_forget(Map *sites)
{
    map_free(sites, free_site);
}
