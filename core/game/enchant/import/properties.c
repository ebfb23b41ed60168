/* The servers that keep their chances in a .properties file. They name no scroll, so the settings apply to the thirty
 * well-known ones. Their EnchantSafeMax makes a level certain, which ours does not, so it becomes rows of 100. */
#include "base/compose.h"
#include "game/enchant/import/readers.h"
#include "game/enchant/import/settings.h"

#include <math.h>
#include <strings.h>

enum { ACIS_HIGH_FROM = 15, ACIS_ARMOR_POWER_FROM = 2 };

static const char *const TARGETS[TARGET_COUNT] = {"Weapon", "Armor", "Jewelry"};

typedef struct Reading {
    Import *import;
    Arena *arena;
    Setting *settings;
    Family family;
    ForeignScroll *scroll;
} Reading;

static Dialect dialect_of(Setting *settings)
{
    if (setting_find(settings, "NormalWeaponEnchantLevel"))
        return DIALECT_OLD_LUCERA;
    if (setting_find(settings, "EnchantChanceNonMagicWeapon"))
        return DIALECT_ACIS_PROPERTIES;
    return setting_find(settings, "EnchantChanceWeapon") ? DIALECT_L2JBRASIL : DIALECT_NONE;
}

Dialect properties_dialect(Arena *arena, Value bytes)
{
    return dialect_of(settings_parse(arena, bytes));
}

static const Setting *find(const Reading *reading, const char *format, ...) PRINTF_LIKE(2);
static const Setting *find(const Reading *reading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Setting *setting = setting_find(reading->settings, arena_vformat(reading->arena, format, arguments));
    va_end(arguments);
    return setting;
}

static int whole(const Reading *reading, const Setting *setting, int fallback)
{
    char *end;
    long number = setting ? strtol(setting->value, &end, 10) : fallback;
    if (setting && (*end || end == setting->value || number < 0 || number > INT32_MAX))
        xml_complain(&reading->import->reader, setting->line, "%s must be a whole number", setting->key);
    return (int)MAX(MIN(number, INT32_MAX), 0);
}

/* That of a setting which must be there. */
static int32_t chance_of(const Reading *reading, const char *key, double scale)
{
    const Setting *setting = setting_find(reading->settings, key);
    const char *problem = arena_format(reading->arena, "%s:1: %s is missing", reading->import->reader.path, key);
    if (!setting && !value_lists(reading->import->reader.problems, problem))
        xml_complain(&reading->import->reader, 1, "%s is missing", key);
    return setting ? foreign_chance(reading->import, setting->line, setting->value, scale) : 0;
}

static void fill(int32_t *chances, int from, int32_t chance)
{
    for (int level = from; level < LEVEL_LIMIT; level++)
        chances[level] = chance;
}

/* "level,chance;…". With `attempted`, a level is the one being attempted, and a chance holds until the next. */
static void read_pairs(const Reading *reading, const Setting *list, bool attempted, int32_t *chances)
{
    int32_t given[LEVEL_LIMIT];
    fill(given, 0, -1);
    EACH_ITEM (pair, foreign_split(reading->arena, list->value, ";")) {
        char *rest;
        long level = strtol(pair->text, &rest, 10) - attempted;
        rest += strspn(rest, " ");
        if (level < 0 || rest == pair->text || *rest != ',')
            xml_complain(&reading->import->reader, list->line, "%s: \"%s\" is not a level, a comma and a chance",
                         list->key, text_shorten(reading->arena, pair->text, 40));
        else if (level < LEVEL_LIMIT)
            given[level] = foreign_chance(reading->import, list->line, rest + 1, 1);
    }
    for (int level = 0; level < LEVEL_LIMIT; level++)
        chances[level] = given[level] >= 0 ? given[level] : attempted && level ? chances[level - 1] : chances[level];
}

static void read_acis(const Reading *reading, Kind kind, int32_t *chances)
{
    if (kind_target(kind) == TARGET_WEAPON) {
        const char *key = kind == KIND_MAGIC ? "EnchantChanceMagicWeapon" : "EnchantChanceNonMagicWeapon";
        fill(chances, 0, chance_of(reading, key, 100));
        fill(chances, ACIS_HIGH_FROM, chance_of(reading, arena_format(reading->arena, "%s15Plus", key), 100));
        return;
    }
    double base = (double)chance_of(reading, "EnchantChanceArmor", 100) / CERTAIN;
    for (int level = 0; level < LEVEL_LIMIT; level++)
        chances[level] = (int32_t)llround(pow(base, MAX(level - ACIS_ARMOR_POWER_FROM, 0)) * CERTAIN);
    import_assume(reading->import,
                  "The chance for armor and jewels at +n is EnchantChanceArmor to the power n - 2, as in aCis's code.");
}

static void read_brasil(const Reading *reading, Kind kind, int32_t *chances)
{
    static const char *const SUFFIXES[] = {"", "Blessed", "Crystal"}, *const LISTS[] = {"Scroll", "Blessed", "Crystal"};
    const char *target = TARGETS[kind_target(kind)], *key = arena_format(reading->arena, "EnchantChance%s", target);
    const char *own = arena_format(reading->arena, "%s%s", key, SUFFIXES[reading->family]);
    if (!find(reading, "%s", own) && reading->family != FAMILY_NORMAL)
        import_assume(reading->import, "There is no %s, so %s applies to those scrolls too.", own, key);
    fill(chances, 0, chance_of(reading, find(reading, "%s", own) ? own : key, 1));
    const Setting *enabled = find(reading, "EnableEnchantChance%s%s", LISTS[reading->family], target);
    const Setting *list = find(reading, "Chance%s%sList", LISTS[reading->family], target);
    if (list && enabled && !strcasecmp(enabled->value, "true")) {
        read_pairs(reading, list, false, chances);
        import_assume(reading->import,
                      "%s is for its own scrolls alone, as its comment says. L2jBrasil's code applies the "
                      "first list that is switched on to every scroll.",
                      list->key);
    } else if (list) {
        import_leave_out(reading->import, list->line, "the lists of chances that are switched off");
    }
    reading->scroll->increment = MIN(MAX(whole(reading, find(reading, "AlternativeEnchantValue"), 1), 1), LEVEL_LIMIT);
}

static void read_old_lucera(const Reading *reading, Kind kind, int32_t *chances)
{
    static const char *const PREFIXES[] = {"Normal", "Bless", "Crystal"}, *const SUFFIXES[] = {"Normal", "Blessed",
                                                                                               "Crystal"};
    const char *target = TARGETS[kind_target(kind)];
    const Setting *list = find(reading, "%s%sEnchantLevel", PREFIXES[reading->family], target);
    if (!list && (list = find(reading, "Normal%sEnchantLevel", target)))
        import_assume(reading->import, "There is no %s%sEnchantLevel, so %s applies to those scrolls too.",
                      PREFIXES[reading->family], target, list->key);
    fill(chances, 0, CERTAIN);
    if (list)
        read_pairs(reading, list, true, chances);
    else
        chance_of(reading, arena_format(reading->arena, "Normal%sEnchantLevel", target), 1);
    int *cap = &reading->scroll->caps[kind_target(kind)];
    *cap = whole(reading, find(reading, "Enchant%sMax", target), *cap);
    *cap = whole(reading, find(reading, "EnchantMax%s%s", target, SUFFIXES[reading->family]), *cap);
    if (reading->family == FAMILY_BLESSED)
        reading->scroll->reset_level = whole(reading, find(reading, "BreakEnchant"), 0);
    if (reading->family != FAMILY_CRYSTAL)
        return;
    reading->scroll->min_level = whole(reading, find(reading, "CrystalEnchantMin"), 0);
    *cap = whole(reading, find(reading, "CrystalEnchantMax"), *cap);
}

static void read_kind(const Reading *reading, Dialect dialect, Kind kind)
{
    int32_t *chances = reading->scroll->chances[kind];
    const Setting *cap = find(reading, "EnchantMax%s", TARGETS[kind_target(kind)]);
    reading->scroll->caps[kind_target(kind)] =
        whole(reading, cap || kind != KIND_JEWEL ? cap : find(reading, "EnchantMaxArmor"), NO_CAP);
    (dialect == DIALECT_ACIS_PROPERTIES ? read_acis
     : dialect == DIALECT_L2JBRASIL     ? read_brasil
                                        : read_old_lucera)(reading, kind, chances);
    bool has_defaults = dialect != DIALECT_OLD_LUCERA;
    if (has_defaults && (!find(reading, "EnchantSafeMax") || !find(reading, "EnchantSafeMaxFull")))
        import_assume(reading->import, "Without EnchantSafeMax and EnchantSafeMaxFull, they are 3 and 4.");
    int safe = whole(reading, find(reading, "EnchantSafeMax"), has_defaults ? 3 : 0);
    if (kind == KIND_FULL_ARMOR)
        safe = MAX(safe, whole(reading, find(reading, "EnchantSafeMaxFull"), has_defaults ? 4 : 0));
    for (int level = 0; level < MIN(safe, LEVEL_LIMIT); level++)
        chances[level] = CERTAIN;
}

static void list_unused(const Reading *reading)
{
    Value keys = V_EMPTY_LIST;
    int line = 0;
    for (const Setting *setting = reading->settings; setting; setting = setting->next) {
        if (setting->used || !(strcasestr(setting->key, "ench") || strcasestr(setting->key, "encah")))
            continue;
        value_push(reading->arena, &keys, v_text(text_shorten(reading->arena, setting->key, 64)));
        line = line ? line : setting->line;
    }
    if (keys.count)
        import_leave_out(reading->import, line, "settings with no counterpart here: %s",
                         text_join(reading->arena, keys, ", "));
    if (find(reading, "VipEnchantEnabled"))
        import_leave_out(reading->import, find(reading, "VipEnchantEnabled")->line,
                         "VIP chances. A tier here multiplies every chance: see config/vip/");
}

void properties_read(Import *import, Value bytes)
{
    Reading reading = {
        .import = import, .arena = import->reader.arena, .settings = settings_parse(import->reader.arena, bytes)};
    Dialect dialect = dialect_of(reading.settings);
    import_assume(import,
                  "The file names no scrolls, so it is for the thirty well-known ones. A failure with a blessed scroll "
                  "resets the item, and with a normal or a crystal one breaks it.");
    for (int i = 0; i < FAMILY_OTHER * 2 * GRADE_S && !import->reader.problems.count; i++) {
        Grade grade = (Grade)(GRADE_D + i / 2 % GRADE_S);
        reading.family = (Family)(i / (2 * GRADE_S));
        ForeignScroll *scroll = reading.scroll =
            foreign_new(import, 0, well_known_id(reading.family, grade, i % 2 == 0));
        scroll->grade = grade;
        scroll->for_weapons = i % 2 == 0;
        scroll->on_fail = reading.family == FAMILY_BLESSED ? FAIL_RESET : FAIL_CRYSTALIZE;
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            if (foreign_takes(scroll, kind))
                read_kind(&reading, dialect, kind);
        foreign_add(import, scroll);
    }
    list_unused(&reading);
}
