#include "net/site.h"

#include "base/files.h"
#include "base/map.h"
#include "base/text.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <zstd.h>

enum { MAX_FILE_BYTES = 32 << 20, MAX_TOTAL_BYTES = 256 << 20, COMPRESSION_LEVEL = 1 };

typedef struct SiteFile {
    struct evbuffer *plain; /* empty while there is `compressed` */
    void *compressed;
    size_t size, compressed_size;
} SiteFile;

struct Site {
    Map files; /* path → SiteFile */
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

static void release_copy(const void *bytes, size_t size, void *data)
{
    free((void *)bytes);
}

static SiteFile *add_file(Site *site, const char *path, size_t size)
{
    SiteFile *file = NEW(SiteFile);
    *file = (SiteFile){.plain = evbuffer_new(), .size = size};
    ASSERT(file->plain);
    map_put(&site->files, path, file);
    return file;
}

/* Takes `bytes`, since libevent would round its own copy up to a power of two. */
static void set_plain(SiteFile *file, void *bytes)
{
    ASSERT(evbuffer_add_reference(file->plain, bytes, file->size, release_copy, NULL) == 0);
}

Site *site_new(Value files)
{
    Site *site = NEW(Site);
    EACH_ENTRY (entry, files) {
        SiteFile *file = add_file(site, entry->key, entry->value.count);
        if (file->size)
            set_plain(file, memory_copy(entry->value.text, file->size));
    }
    return site;
}

static void compress(SiteFile *file, const void *bytes)
{
    SCRATCH(scratch);
    size_t room = ZSTD_compressBound(file->size);
    void *compressed = arena_take(&scratch, room);
    file->compressed_size = ZSTD_compress(compressed, room, bytes, file->size, COMPRESSION_LEVEL);
    ASSERT(!ZSTD_isError(file->compressed_size));
    file->compressed = memory_copy(compressed, file->compressed_size);
}

static void decompress(SiteFile *file)
{
    void *bytes = memory_take(file->size);
    ASSERT(ZSTD_decompress(bytes, file->size, file->compressed, file->compressed_size) == file->size);
    set_plain(file, bytes);
    free(file->compressed);
    file->compressed = NULL;
}

Status site_load(Arena *arena, const char *folder, Site **site)
{
    SCRATCH(scratch);
    Value files;
    FileFilter filter = {.max_file_bytes = MAX_FILE_BYTES, .max_total_bytes = MAX_TOTAL_BYTES};
    TRY(status_copy(arena, files_read(&scratch, folder, filter, &files)));
    *site = NEW(Site);
    EACH_ENTRY (entry, files) {
        SiteFile *file = add_file(*site, entry->key, entry->value.count);
        if (file->size)
            compress(file, entry->value.text);
    }
    return OK;
}

static void free_file(void *data)
{
    SiteFile *file = data;
    evbuffer_free(file->plain);
    free(file->compressed);
    free(file);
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

bool site_serve(Site *site, HttpRequest *request)
{
    if (!site)
        return false;
    SCRATCH(scratch);
    const char *path = http_path(request) + 1;
    if (text_ends(http_path(request), "/"))
        path = arena_format(&scratch, "%sindex.html", path);
    SiteFile *file = map_get(&site->files, path);
    if (!file)
        return redirect_to_folder(&scratch, site, request, path);
    if (file->compressed)
        decompress(file);
    /* The names in these folders carry a hash of their content. */
    bool lasts = text_starts(path, "assets/") || text_starts(path, "models/") || text_starts(path, "media/");
    http_set_header(request, "Cache-Control", lasts ? "max-age=31536000, immutable" : "no-cache");
    if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD)
        evbuffer_add_buffer_reference(evhttp_request_get_output_buffer(request), file->plain);
    http_respond(request, 200, content_type(path), v_text(""));
    return true;
}
