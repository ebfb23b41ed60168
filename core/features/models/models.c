#include "features/models/models.h"

#include "base/compose.h"
#include "base/files.h"
#include "base/rng.h"
#include "features/models/gltf.h"
#include "kernel/host.h"
#include "kernel/version/config.h"
#include "net/site.h"
#include "session/roles.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

enum { MAX_FILE_MIB = 8, MAX_TOTAL_MIB = 64, MAX_FILES_EACH = 64 };

#define broken(call, ...) refusal((call)->arena, "bad_model", __VA_ARGS__)

/* All that a version has read, in its arena. */
typedef struct Pack {
    Value models; /* as in the catalog */
    Value files;  /* the path that each is served at → its bytes */
    Value faults;
    size_t bytes;
} Pack;

typedef struct Models {
    Site *site; /* of the version in force, once someone has asked for a file */
} Models;

/* A glTF file says which others to read, and all of those are made public. So none may be outside the folder. */
static Status read_inside(Call *call, const char *path, Value *bytes)
{
    char folder[PATH_MAX], file[PATH_MAX];
    const char *root = arena_format(call->arena, "%s/models", call->version->setup->config);
    struct stat info;
    if (!realpath(root, folder) || !realpath(arena_format(call->arena, "%s/%s", root, path), file) || stat(file, &info))
        return broken(call, "models/%s cannot be read: %s", path, strerror(errno));
    if (!text_starts(file, arena_format(call->arena, "%s/", folder)) || !S_ISREG(info.st_mode))
        return broken(call, "%s is not a file inside models/", path);
    if (info.st_size > MAX_FILE_MIB << 20)
        return broken(call, "models/%s is larger than %d MiB", path, MAX_FILE_MIB);
    return file_read(call->arena, file, (size_t)info.st_size, bytes);
}

/* Its address follows from its content, so browsers keep it for good, and fetch a shared texture once. */
static Status publish(Call *call, Pack *pack, const char *path, Value bytes, Value *url)
{
    Arena *arena = &call->version->arena;
    const char *suffix = strrchr(path, '.');
    *url = v_text(arena_format(arena, "/models/%s%s", id_of(call->arena, bytes.text, bytes.count),
                               suffix && text_is_name(suffix) ? suffix : ""));
    if (value_has(pack->files, url->text + 1))
        return OK;
    if (pack->bytes + bytes.count > MAX_TOTAL_MIB << 20)
        return broken(call, "models/%s would take the models past %d MiB in all", path, MAX_TOTAL_MIB);
    pack->bytes += bytes.count;
    value_add(arena, &pack->files, url->text + 1, v_bytes(arena_copy(arena, bytes.text, bytes.count), bytes.count));
    return OK;
}

static Status require_name(Call *call, const char *path, const char *what, const char *name, Value names)
{
    if (value_lists(names, name))
        return OK;
    const char *list = names.count ? text_shorten(call->arena, text_join(call->arena, names, ", "), 600) : "none";
    return broken(call, "models/%s has no %s \"%s\"; it has %s", path, what, name, list);
}

static Status read_model(Call *call, Pack *pack, Value *model)
{
    const char *path = value_text(*model, "file"), *slash = strrchr(path, '/');
    const char *folder = arena_copy(call->arena, path, slash ? (size_t)(slash + 1 - path) : 0);
    Value bytes = V_NULL, url = V_NULL, files = V_EMPTY_MAP;
    Gltf gltf;
    TRY(read_inside(call, path, &bytes));
    Status status = gltf_read(call->arena, bytes, &gltf);
    if (status.error)
        return broken(call, "models/%s %s", path, status.error->message);
    if (gltf.uris.count > MAX_FILES_EACH)
        return broken(call, "models/%s needs more than %d other files", path, MAX_FILES_EACH);
    EACH_ENTRY (act, value_get(*model, "animations"))
        TRY(require_name(call, path, "animation", act->value.text, gltf.animations));
    EACH_ITEM (spin, value_get(*model, "spin"))
        TRY(require_name(call, path, "node", value_text(*spin, "node"), gltf.nodes));
    EACH_ITEM (uri, gltf.uris) {
        const char *other = arena_format(call->arena, "%s%s", folder, http_unescape(call->arena, uri->text));
        Value content = V_NULL;
        TRY(read_inside(call, other, &content));
        TRY(publish(call, pack, other, content, &url));
        value_set(call->arena, &files, uri->text, url);
    }
    TRY(publish(call, pack, path, bytes, &url));
    value_add(call->arena, model, "url", url);
    value_add(call->arena, model, "files", files);
    return OK;
}

static Status require_use(Call *call, const char *look)
{
    static const char *const PEOPLE[] = {"person.player", "person.colonist", "person.visitor", NULL};
    Guess guess = {look};
    for (const char *const *person = PEOPLE; *person; person++) {
        if (text_equal(look, *person))
            return OK;
        guess_offer(&guess, *person);
    }
    EACH_DEFINITION (thing, call->version, "thing to draw") {
        for (const char *const *group = NAMES("building.", "node.", "prop.", "goblin."); *group; group++) {
            if (!text_starts(thing->name, *group))
                continue;
            const char *worker = arena_format(call->arena, "person.%s", thing->name + strlen(*group));
            if (text_equal(look, thing->name) || (text_equal(*group, "building.") && text_equal(look, worker)))
                return OK;
            guess_offer(&guess, thing->name);
        }
    }
    return broken(call, "no building, node, prop, goblin or person has this name%s", guess_hint(call->arena, &guess));
}

static Status read_pack(Call *call)
{
    Arena *arena = &call->version->arena;
    Pack *pack = ARENA_NEW(arena, Pack);
    *pack = (Pack){V_EMPTY_MAP, V_EMPTY_MAP, V_EMPTY_LIST};
    EACH_ENTRY (entry, call->args) {
        Value model = value_copy(call->arena, entry->value);
        Status status = require_use(call, entry->key);
        if (!status.error)
            status = read_model(call, pack, &model);
        if (!status.error) {
            value_add(arena, &pack->models, arena_text(arena, entry->key), value_copy(arena, model));
            continue;
        }
        const char *fault = arena_format(arena, "%s: %s", entry->key, status.error->message);
        value_push(arena, &pack->faults, v_text(fault));
        version_warn(call->version, "%s: drawing the built-in look for %s", config_where(call, "models", entry->key),
                     fault);
    }
    return version_define(call, "model pack", (Definition){"pack", .spec = pack});
}

static const Pack *pack_of(const Version *version)
{
    return version_find(version, "model pack", "pack")->spec;
}

static Status catalog(Call *call)
{
    bool is_admin;
    TRY(role_held(call, call->player, ADMIN, &is_admin));
    if (is_admin)
        TRY(call_add(call, "model_faults", pack_of(call->version)->faults));
    return call_add(call, "models", pack_of(call->version)->models);
}

static void serve(Host *host, HttpRequest *request)
{
    Models *models = host_state(host, &MODELS_SYSTEM);
    if (!models->site)
        models->site = site_new(pack_of(host->version)->files);
    if (!site_serve(models->site, request))
        http_refuse(request, 404, "not_found", "There is no such model.");
}

static void forget_site(Host *host)
{
    Models *models = host_state(host, &MODELS_SYSTEM);
    site_free(models->site);
    models->site = NULL;
}

static Status adopt(Call *call)
{
    forget_site(call->host);
    return OK;
}

#define ANIMATION(act, doc)                                                                                            \
    {                                                                                                                  \
        act, SCHEMA_LINE, doc, .max = 200, .optional = true                                                            \
    }
#define SPEED(axis)                                                                                                    \
    {                                                                                                                  \
        axis, SCHEMA_NUMBER, "Degrees a second about this axis of its own.", -3600, 3600, DEFAULT_INT(0)               \
    }

const System MODELS_SYSTEM = {
    "models",
    .config = OF(
        SCHEMA_MAP,
        "[A glTF model](models.md) for each of `building.KIND`, `node.KIND`, `node.KIND.spent`, `prop.KIND`, "
        "`goblin.KIND`, `person.player`, `person.visitor`, `person.colonist`, and `person.KIND` for a building's "
        "workers.",
        .of = OF(
            SCHEMA_RECORD,
            .fields = FIELDS(
                {"file", SCHEMA_LINE, "A .gltf or .glb, below `config/models/`.", .max = 500},
                {"size", SCHEMA_NUMBER,
                 "In tiles: the height of a person or goblin, and the width of anything else. By default it is made to "
                 "fit.",
                 0.05, 16, .optional = true},
                {"turn", SCHEMA_NUMBER, "Degrees about y, to make it face south.", -360, 360, DEFAULT_INT(0)},
                {"spin", SCHEMA_LIST, "Parts that turn while a building is at work.", .max = 8, DEFAULT_EMPTY,
                 .of = OF(SCHEMA_RECORD, .fields = FIELDS({"node", SCHEMA_LINE, "Its name in the file.", .max = 200},
                                                          SPEED("x"), SPEED("y"), SPEED("z")))},
                {"animations", SCHEMA_RECORD, "The name in the file of each.", DEFAULT_EMPTY,
                 .fields = FIELDS(ANIMATION("idle", "It stands in for any that is left out."), ANIMATION("walk", NULL),
                                  ANIMATION("haul", "Walking with a load; by default `walk`."),
                                  ANIMATION("work", "Also of a building."), ANIMATION("fight", NULL),
                                  ANIMATION("wave", "A visitor's greeting."),
                                  ANIMATION("fall", "Played once, when a player is knocked out."))}))),
    .routes = ROUTES({"/models/", "GET", serve}),
    .link = read_pack,
    .catalog = catalog,
    .adopt = adopt,
    .state_size = sizeof(Models),
    .stop = forget_site,
};
