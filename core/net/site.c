#include "net/site.h"

#include "base/files.h"
#include "base/map.h"
#include "base/text.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/http.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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

static void release_copy(const void *bytes, size_t size, void *data)
{
    free((void *)bytes);
}

static struct evbuffer *add_file(Site *site, const char *path)
{
    struct evbuffer *file = evbuffer_new();
    ASSERT(file);
    map_put(&site->files, path, file);
    return file;
}

/* libevent would round its own copy up to a power of two. */
static void copy_into(struct evbuffer *file, Value bytes)
{
    if (bytes.count)
        ASSERT(evbuffer_add_reference(file, memory_copy(bytes.text, bytes.count), bytes.count, release_copy, NULL) ==
               0);
}

Site *site_new(Value files)
{
    Site *site = NEW(Site);
    EACH_ENTRY (file, files)
        copy_into(add_file(site, file->key), file->value);
    return site;
}

static void unmap(const void *bytes, size_t size, void *data)
{
    munmap((void *)bytes, size);
}

/* Only the kernel reads these bytes, as it sends them, so a file that is cut short meanwhile fails that answer and
 * nothing else. */
static bool map_file(const char *path, struct evbuffer *into)
{
    struct stat info;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    size_t size = fstat(fd, &info) == 0 ? (size_t)info.st_size : 0;
    void *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0) : NULL;
    close(fd);
    if (bytes && bytes != MAP_FAILED) {
        madvise(bytes, size, MADV_WILLNEED);
        ASSERT(evbuffer_add_reference(into, bytes, size, unmap, NULL) == 0);
    }
    return bytes != MAP_FAILED;
}

enum { MAX_FILE_BYTES = 32 << 20, MAX_TOTAL_BYTES = 256 << 20 };

static Status load_file(Arena *arena, const char *path, bool is_mapped, struct evbuffer *into)
{
    if (is_mapped)
        return map_file(path, into) ? OK : fail(arena, "io", "%s: cannot be read: %s", path, strerror(errno));
    SCRATCH(scratch);
    Value bytes;
    TRY(status_copy(arena, file_read(&scratch, path, MAX_FILE_BYTES, &bytes)));
    copy_into(into, bytes);
    return OK;
}

Status site_load(Arena *arena, const char *folder, const char *seldom_used, Site **site)
{
    SCRATCH(scratch);
    Value files;
    FileFilter filter = {.max_file_bytes = MAX_FILE_BYTES, .max_total_bytes = MAX_TOTAL_BYTES, .stamps_only = true};
    TRY(status_copy(arena, files_read(&scratch, folder, filter, &files)));
    *site = NEW(Site);
    EACH_ENTRY (file, files)
        TRY(load_file(arena, arena_format(&scratch, "%s/%s", folder, file->key), text_starts(file->key, seldom_used),
                      add_file(*site, file->key)));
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
