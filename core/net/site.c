#include "net/site.h"

#include "base/files.h"
#include "base/text.h"

static const char *content_type(const char *path)
{
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".woff2", "font/woff2"},
    };
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (text_ends(path, TYPES[i][0]))
            return TYPES[i][1];
    return "application/octet-stream";
}

Status site_load(Arena *arena, const char *folder, Value *files)
{
    return files_read(arena, folder, (FileFilter){.max_file_bytes = 32 << 20, .max_total_bytes = 256 << 20}, files);
}

bool site_serve(Value files, HttpRequest *request)
{
    const char *path = text_equal(http_path(request), "/") ? "index.html" : http_path(request) + 1;
    Value file = value_get(files, path);
    if (file.type == VALUE_NULL)
        return false;
    /* The names under assets/ carry a hash of their content. */
    http_set_header(request, "Cache-Control",
                    text_starts(path, "assets/") ? "max-age=31536000, immutable" : "no-cache");
    http_respond(request, 200, content_type(path), file);
    return true;
}
