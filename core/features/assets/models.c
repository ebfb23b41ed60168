#include "features/assets/models.h"

#include "base/compose.h"
#include "base/files.h"
#include "features/assets/gltf.h"
#include "features/assets/published.h"
#include "kernel/version/config.h"
#include "kernel/version/mod_files.h"
#include "session/roles.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

enum { MAX_FILE_MIB = 8, MAX_TOTAL_MIB = 64, MAX_FILES_EACH = 64 };

#define MOD_MODEL "model"
#define broken(call, ...) refusal((call)->arena, "bad_model", __VA_ARGS__)

/* What a version has read from config/models/, in its arena. */
typedef struct Pack {
    Value models; /* as in the catalog */
    Value files;  /* path → bytes */
    Value faults;
    size_t bytes;
} Pack;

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

static Status read_from_pack(Call *call, Pack *pack, const char *path, Value *bytes)
{
    Arena *arena = &call->version->arena;
    *bytes = value_get(pack->files, path);
    if (bytes->type != VALUE_NULL)
        return OK;
    TRY(read_inside(call, path, bytes));
    if (pack->bytes + bytes->count > MAX_TOTAL_MIB << 20)
        return broken(call, "models/%s would take the models past %d MiB in all", path, MAX_TOTAL_MIB);
    pack->bytes += bytes->count;
    *bytes = value_copy(arena, *bytes);
    value_add(arena, &pack->files, arena_text(arena, path), *bytes);
    return OK;
}

/* From `pack`, or if that is NULL from the calling mod. The bytes last as long as the version. */
static Status read_part(Call *call, Pack *pack, const char *path, Value *bytes)
{
    if (pack)
        return read_from_pack(call, pack, path, bytes);
    if (file_role(path) != FILE_ASSET)
        return broken(call, "%s is not a .glb, a .gltf, a .bin or an image", path);
    return mod_read(call, call->mod, path, bytes);
}

/* Any other ending, such as .html or .svg, could make a page of it. */
static Value publish(Call *call, const char *path, Value bytes)
{
    return v_text(asset_publish(call, "models", bytes, file_role(path) == FILE_ASSET ? strrchr(path, '.') : ""));
}

static Status require_name(Call *call, const char *shown, const char *what, const char *name, Value names)
{
    if (value_lists(names, name))
        return OK;
    const char *list = names.count ? text_shorten(call->arena, text_join(call->arena, names, ", "), 600) : "none";
    return broken(call, "%s has no %s \"%s\"; it has %s", shown, what, name, list);
}

static Status read_model(Call *call, Pack *pack, Value *model)
{
    const char *path = value_text(*model, "file"), *slash = strrchr(path, '/');
    const char *folder = arena_copy(call->arena, path, slash ? (size_t)(slash + 1 - path) : 0);
    const char *shown = pack ? arena_format(call->arena, "models/%s", path) : path;
    Value bytes = V_NULL, files = V_EMPTY_MAP;
    Gltf gltf;
    TRY(read_part(call, pack, path, &bytes));
    Status status = gltf_read(call->arena, bytes, &gltf);
    if (status.error)
        return broken(call, "%s %s", shown, status.error->message);
    if (gltf.uris.count > MAX_FILES_EACH)
        return broken(call, "%s needs more than %d other files", shown, MAX_FILES_EACH);
    EACH_ENTRY (act, value_get(*model, "animations"))
        TRY(require_name(call, shown, "animation", act->value.text, gltf.animations));
    EACH_ITEM (spin, value_get(*model, "spin"))
        TRY(require_name(call, shown, "node", value_text(*spin, "node"), gltf.nodes));
    EACH_ITEM (uri, gltf.uris) {
        const char *other = arena_format(call->arena, "%s%s", folder, http_unescape(call->arena, uri->text));
        Value content = V_NULL;
        TRY(read_part(call, pack, other, &content));
        value_set(call->arena, &files, uri->text, publish(call, other, content));
    }
    value_add(call->arena, model, "url", publish(call, path, bytes));
    value_add(call->arena, model, "files", files);
    return OK;
}

static Status require_use(Call *call, const char *look)
{
    static const char *const PEOPLE[] = {"person.player", "person.colonist", "person.visitor", NULL};
    Guess guess = {look};
    if (version_find(call->version, MOD_MODEL, look))
        return OK;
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

static Status lua_model(Call *call)
{
    const char *look = arg_text(call, "look");
    if (!strchr(look, '.'))
        return mistake(call, "a look's name has a group and an id, such as \"prop.%s\"", look);
    Value model = value_copy(call->arena, arg(call, "options"));
    Status status = read_model(call, NULL, &model);
    call->result = v_text(look);
    TRY(asset_outcome(call, status));
    return status.error ? OK : version_define(call, MOD_MODEL, (Definition){.name = look, .data = model});
}

/* A mod may make up a look by giving it a model, so only a near miss is taken for a typo. */
static void warn_of_typos(Call *call)
{
    EACH_DEFINITION (model, call->version, MOD_MODEL) {
        const char *hint = version_find(call->version, "thing to draw", model->name)
                               ? ""
                               : version_hint(call->arena, call->version, "thing to draw", model->name);
        if (*hint)
            version_warn(call->version, "%s: nothing has the look \"%s\"%s", model->where, model->name, hint);
    }
}

static Status read_pack(Call *call)
{
    warn_of_typos(call);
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
    EACH_DEFINITION (model, call->version, MOD_MODEL)
        if (!value_has(pack->models, model->name))
            value_add(arena, &pack->models, model->name, model->data);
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

#define ANIMATION(act, doc)                                                                                            \
    {                                                                                                                  \
        act, SCHEMA_LINE, doc, .max = 200, .optional = true                                                            \
    }
#define SPEED(axis)                                                                                                    \
    {                                                                                                                  \
        axis, SCHEMA_NUMBER, "Degrees a second about this axis of its own.", -3600, 3600, DEFAULT_INT(0)               \
    }

static const Schema MODEL_FIELDS[] = {
    {"file", SCHEMA_LINE, "A .gltf or .glb, below `config/models/`, or for a mod below its own folder.", .max = 500},
    {"size", SCHEMA_NUMBER,
     "In tiles: the height of a person or goblin, and the width of anything else. By default it is made to fit.", 0.05,
     16, .optional = true},
    {"turn", SCHEMA_NUMBER, "Degrees about y, to make it face south.", -360, 360, DEFAULT_INT(0)},
    {"spin", SCHEMA_LIST, "Parts that turn while a building is at work.", .max = 8, DEFAULT_EMPTY,
     .of = OF(SCHEMA_RECORD, .type_name = "ModelSpin",
              .fields = FIELDS({"node", SCHEMA_LINE, "Its name in the file.", .max = 200}, SPEED("x"), SPEED("y"),
                               SPEED("z")))},
    {"animations", SCHEMA_RECORD, "The name in the file of each.", DEFAULT_EMPTY,
     .fields =
         FIELDS(ANIMATION("idle", "It stands in for any that is left out."), ANIMATION("walk", NULL),
                ANIMATION("haul", "Walking with a load; by default `walk`."), ANIMATION("work", "Also of a building."),
                ANIMATION("fight", NULL), ANIMATION("wave", "A visitor's greeting."),
                ANIMATION("fall", "Played once, when a player is knocked out."))},
    {NULL},
};

const System MODELS_SYSTEM = {
    .name = "models",
    .config = OF(SCHEMA_MAP,
                 "[A glTF model](models.md) for each of `building.KIND`, `node.KIND`, `node.KIND.spent`, `prop.KIND`, "
                 "`goblin.KIND`, `person.player`, `person.visitor`, `person.colonist`, and `person.KIND` for a "
                 "building's workers. An entry here replaces a mod's.",
                 .of = OF(SCHEMA_RECORD, .fields = MODEL_FIELDS)),
    .functions =
        FUNCTIONS({.name = "model",
                   .doc = "Draws a look with [one of this mod's glTF files](assets.md), and returns its name.",
                   .run = lua_model,
                   .phase = PHASE_LOAD,
                   .params = FIELDS({"look", SCHEMA_NAME, "Such as `\"prop.well\"`, or one of your own."},
                                    {"options", SCHEMA_RECORD, .type_name = "ModelOptions", .fields = MODEL_FIELDS}),
                   .returns = "string"}),
    .link = read_pack,
    .catalog = catalog,
};
