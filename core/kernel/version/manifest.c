#include "kernel/version/manifest.h"

#include "base/text.h"

#include <ctype.h>

static const char NAME_CHARACTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

const Schema MANIFEST = {
    "mod.lua", SCHEMA_RECORD,
    .fields =
        FIELDS({"version", SCHEMA_LINE, "Such as \"1.2.0\".", .max = 32},
               {"description", SCHEMA_LINE, "What it adds.", .max = 200, .optional = true},
               {"name", SCHEMA_LINE, "What `mod install` calls its folder.", .max = MOD_MAX_NAME, .optional = true},
               {"author", SCHEMA_LINE, "Who made it.", .max = 200, .optional = true},
               {"license", SCHEMA_LINE, "Such as \"MIT\".", .max = 100, .optional = true},
               {"homepage", SCHEMA_LINE, "Where to read more, and get later versions.", .max = 300, .optional = true},
               {"gristmill", SCHEMA_LINE, "The releases that it works with, as in `\">= 0.1, < 1\"`.", .max = 100,
                .optional = true},
               {"requires", SCHEMA_LIST,
                "Mods and systems that it needs, as in `\"colony\"` or `\"bank >= 1.2, < 2\"`. They load first.",
                .of = OF(SCHEMA_LINE, .max = 100), DEFAULT_EMPTY},
               {"optional", SCHEMA_LIST, "The same, for mods that it uses if they are there.",
                .of = OF(SCHEMA_LINE, .max = 100), DEFAULT_EMPTY})};

bool mod_name_is_valid(const char *name)
{
    size_t size = strlen(name);
    return size && size <= MOD_MAX_NAME && strspn(name, NAME_CHARACTERS) == size && !text_equal(name, "server");
}

/* Reads a version as one number that orders them, or gives -1. */
static int64_t read_version(const char **text)
{
    int64_t order = 0;
    bool more = true;
    for (int part = 0; part < 3; part++) {
        int64_t number = 0;
        if (more && !isdigit((unsigned char)**text))
            return -1;
        while (more && isdigit((unsigned char)**text) && number < 100000)
            number = number * 10 + *(*text)++ - '0';
        order = order * 1000000 + number;
        more = more && part < 2 && **text == '.';
        *text += more;
    }
    return order;
}

bool semver_is_valid(const char *version)
{
    return read_version(&version) >= 0 && !*version;
}

/* False if the bounds cannot be read. Otherwise `admitted` says whether `version` is within them. */
static bool compare(const char *bounds, int64_t version, bool *admitted)
{
    *admitted = true;
    while (*(bounds += strspn(bounds, ", "))) {
        size_t size = strspn(bounds, "<>=");
        bool less = bounds[0] == '<', greater = bounds[0] == '>', equal = size && bounds[size - 1] == '=';
        if (size != 1 && !(size == 2 && equal))
            return false;
        bounds += size + strspn(bounds + size, " ");
        int64_t bound = read_version(&bounds);
        if (bound < 0)
            return false;
        *admitted &= (less && version < bound) || (greater && version > bound) || (equal && version == bound);
    }
    return true;
}

bool requirement_parse(Arena *arena, const char *text, Requirement *requirement)
{
    size_t size = strspn(text, NAME_CHARACTERS);
    *requirement = (Requirement){arena_copy(arena, text, size), text + size};
    return size && compare(requirement->bounds, 0, &(bool){false});
}

bool requirement_admits(Requirement requirement, const char *version)
{
    bool admitted = false;
    return compare(requirement.bounds, read_version(&version), &admitted) && admitted;
}

const char *manifest_check_release(Arena *arena, const char *bounds)
{
    bool admitted = false;
    const char *release = GRISTMILL_VERSION;
    if (!compare(bounds, read_version(&release), &admitted))
        return "write gristmill as bounds, such as \">= " GRISTMILL_VERSION "\"";
    return admitted ? NULL : arena_format(arena, "this mod needs Gristmill %s, and this is " GRISTMILL_VERSION, bounds);
}
