#include "net/site.h"

#include "base/files.h"
#include "base/map.h"
#include "base/text.h"

#include <event2/buffer.h>
#include <event2/http.h>

struct Site {
    Map files; /* path → evbuffer */
};

static const char *content_type(const char *path)
{
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".json", "application/json"},
        {".txt", "text/plain; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".webp", "image/webp"},
        {".gif", "image/gif"},
        {".ogg", "audio/ogg"},
        {".mp3", "audio/mpeg"},
        {".wav", "audio/wav"},
        {".m4a", "audio/mp4"},
        {".woff2", "font/woff2"},
    };
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (text_ends(path, TYPES[i][0]))
            return TYPES[i][1];
    return "application/octet-stream";
}

Site *site_new(Value files)
{
    Site *site = NEW(Site);
    EACH_ENTRY (file, files) {
        struct evbuffer *bytes = evbuffer_new();
        ASSERT(bytes && evbuffer_add(bytes, file->value.text, file->value.count) == 0);
        map_put(&site->files, file->key, bytes);
    }
    return site;
}

Status site_load(Arena *arena, const char *folder, Site **site)
{
    SCRATCH(scratch);
    Value files;
    FileFilter filter = {.max_file_bytes = 32 << 20, .max_total_bytes = 256 << 20};
    TRY(status_copy(arena, files_read(&scratch, folder, filter, &files)));
    *site = site_new(files);
    return OK;
}

static void free_file(void *bytes)
{
    evbuffer_free(bytes);
}

void site_free(Site *site)
{
    if (site)
        map_free(&site->files, free_file);
    free(site);
}

/* A folder's page has relative links, which work only from an address that ends in a slash. */
static bool redirect_to_folder(Arena *arena, const Site *site, HttpRequest *request, const char *path)
{
    if (!map_get(&site->files, arena_format(arena, "%s/index.html", path)))
        return false;
    http_set_header(request, "Location", arena_format(arena, "/%s/", path));
    http_respond(request, 302, "text/plain", v_text(""));
    return true;
}

bool site_serve(const Site *site, HttpRequest *request)
{
    if (!site)
        return false;
    SCRATCH(scratch);
    const char *path = http_path(request) + 1;
    if (text_ends(http_path(request), "/"))
        path = arena_format(&scratch, "%sindex.html", path);
    struct evbuffer *bytes = map_get(&site->files, path);
    if (!bytes)
        return redirect_to_folder(&scratch, site, request, path);
    /* The names in these folders carry a hash of their content. */
    bool lasts = text_starts(path, "assets/") || text_starts(path, "models/") || text_starts(path, "media/");
    http_set_header(request, "Cache-Control", lasts ? "max-age=31536000, immutable" : "no-cache");
    if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD)
        evbuffer_add_buffer_reference(evhttp_request_get_output_buffer(request), bytes);
    http_respond(request, 200, content_type(path), v_text(""));
    return true;
}
