/* Turns source into a function. Most files are the same from one version to the next, and loading what they compiled to
 * is several times quicker, so that is cached. It is the only bytecode that is ever loaded. */
#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "script/internal.h"
#include "script/proofread.h"
#include "script/tokens.h"

#include <pthread.h>

enum { MAX_CACHE_BYTES = 64 << 20 };

typedef struct Compiled {
    uint64_t source_hash;
    size_t code_size;
    char code[];
} Compiled;

/* By path. Versions are built on two threads. */
static Map cache;
static size_t cache_bytes; /* since it was last emptied */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* With the lock held. */
static const Compiled *find(const char *path, Value source)
{
    const Compiled *found = map_get(&cache, path);
    return found && found->source_hash == hash_bytes(source.text, source.count) ? found : NULL;
}

bool has_compiled(const char *path, Value source)
{
    pthread_mutex_lock(&lock);
    bool found = find(path, source);
    pthread_mutex_unlock(&lock);
    return found;
}

static Buffer read_cache(Frame *frame, const char *path, Value source)
{
    Buffer code = {&frame->vm->code};
    frame->in_lua = false;
    arena_free(code.arena);
    pthread_mutex_lock(&lock);
    const Compiled *found = find(path, source);
    if (found)
        buffer_append(&code, found->code, found->code_size);
    pthread_mutex_unlock(&lock);
    frame->in_lua = true;
    return code;
}

static int write_code(lua_State *lua, const void *bytes, size_t size, void *code)
{
    (void)lua;
    buffer_append(code, bytes, size);
    return 0;
}

static void write_cache(Frame *frame, const char *path, Value source, const Buffer *code)
{
    frame->in_lua = false;
    Compiled *compiled = memory_new(sizeof *compiled + code->size);
    *compiled = (Compiled){hash_bytes(source.text, source.count), code->size};
    memcpy(compiled->code, code->bytes, code->size);
    pthread_mutex_lock(&lock);
    free(map_remove(&cache, path));
    if (cache_bytes > MAX_CACHE_BYTES) {
        map_free(&cache, free);
        cache_bytes = 0;
    }
    map_put(&cache, path, compiled);
    cache_bytes += code->size;
    pthread_mutex_unlock(&lock);
    frame->in_lua = true;
}

static void load(lua_State *lua, const char *path, const char *bytes, size_t size, const char *mode)
{
    const char *name = lua_pushfstring(lua, "@%s", path);
    int result = luaL_loadbufferx(lua, bytes, size, name, mode);
    lua_remove(lua, -2);
    if (result == LUA_ERRMEM)
        note_out_of_memory(vm_of(lua), vm_of(lua)->frame->run->watchdog);
    Slip slip =
        *mode == 't' ? proofread_syntax(bytes, result == LUA_ERRSYNTAX ? lua_tostring(lua, -1) : NULL) : (Slip){0};
    if (slip.cause)
        lua_pushfstring(lua, "%s:%d: %s", path, slip.line, slip.cause);
    if (result != LUA_OK || slip.cause)
        lua_error(lua);
}

static void raise_unless_utf8(lua_State *lua, const char *path, Value source)
{
    size_t valid = text_valid_bytes(source.text, source.count);
    if (valid == source.count)
        return;
    int line = 1 + count_line_ends(source.text, source.text + valid);
    bool rest_is_zero = memcmp(source.text + valid, source.text + valid + 1, source.count - valid) == 0;
    lua_pushfstring(lua, "%s:%d: %s", path, line,
                    rest_is_zero ? "the rest of this file is zero bytes, as after a copy that was cut short"
                                 : "this is not UTF-8 text; save the file as UTF-8");
    lua_error(lua);
}

void load_chunk(lua_State *lua, const char *path, Value source)
{
    Frame *frame = vm_of(lua)->frame;
    Buffer code = read_cache(frame, path, source);
    if (code.size) {
        load(lua, path, code.bytes, code.size, "b");
        return;
    }
    raise_unless_utf8(lua, path, source);
    size_t mark = text_starts(source.text, "\xef\xbb\xbf") ? 3 : 0;
    load(lua, path, source.text + mark, source.count - mark, "t");
    frame->in_lua = false;
    int failed = lua_dump(lua, write_code, &code, false);
    frame->in_lua = true;
    if (!failed)
        write_cache(frame, path, source, &code);
}
