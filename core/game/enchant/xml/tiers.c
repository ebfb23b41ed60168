#include "base/schema.h"
#include "game/enchant/xml/fields.h"
#include "game/enchant/xml/tables.h"

/* A multiplier is easily mistaken for what is added: 0.2 or 5, for 20% or 5% more. */
static void check_meaning(XmlReader *reader, const XmlAttribute *attribute, int32_t multiplier)
{
    double times = (double)multiplier / CERTAIN;
    const char *cuts = arena_format(
        reader->arena, "enchant=\"%s\" cuts every chance to %g%% of what it is without VIP; for %g%% more, write %g",
        attribute->value, 100 * times, 100 * times, 1 + times);
    if (multiplier <= NO_VIP / 2)
        xml_complain(reader, attribute->line, "%s", cuts);
    else if (multiplier < NO_VIP)
        xml_warn(reader, attribute->line, "%s", cuts);
    else if (multiplier == NO_VIP)
        xml_warn(reader, attribute->line, "enchant=\"%s\" changes no chance; for a fifth more, write 1.2",
                 attribute->value);
    else if (multiplier >= 3 * NO_VIP)
        xml_warn(reader, attribute->line, "enchant=\"%s\" multiplies every chance by %g; for %g%% more, write %g",
                 attribute->value, times, times, 1 + times / 100);
}

static int32_t read_multiplier(XmlReader *reader, const XmlElement *vip)
{
    const XmlElement *first = NULL;
    for (const XmlElement *bonus = vip->children; bonus; bonus = bonus->next) {
        if (!text_equal(bonus->name, "bonus"))
            continue;
        fields_check(reader, bonus, NAMES("enchant"), NAMES("enchant"), NULL);
        if (first)
            xml_complain(reader, bonus->line, "this tier has a <bonus> on line %d already; keep one", first->line);
        else
            first = bonus;
    }
    int32_t multiplier = first ? field_multiplier(reader, first, "enchant", 0) : 0;
    if (multiplier)
        check_meaning(reader, xml_attribute(first, "enchant"), multiplier);
    return multiplier ? multiplier : NO_VIP;
}

static void read_tier(XmlReader *reader, const XmlElement *vip, OddsTable *table)
{
    fields_check(reader, vip, NAMES("name"), NAMES("name"), "bonus");
    int32_t multiplier = read_multiplier(reader, vip);
    const XmlAttribute *name = xml_attribute(vip, "name");
    if (!name)
        return;
    const Tier *twin = table_tier(table, name->value);
    if (!text_is_line(name->value) || text_length(name->value) > 40)
        field_reject(reader, name, "from 1 to 40 characters");
    else if (twin)
        xml_complain(reader, vip->line, "the tier \"%s\" is also at %s:%d; keep one, or rename this one", name->value,
                     twin->path, twin->line);
    else if (table->tier_count == TABLE_MAX_TIERS)
        xml_complain(reader, vip->line, "there may be at most %d tiers", TABLE_MAX_TIERS);
    else
        table->tiers[table->tier_count++] =
            (Tier){.name = name->value, .path = reader->path, .line = vip->line, .multiplier = multiplier};
}

void tables_read_tiers(XmlReader *reader, Value files, OddsTable *table)
{
    table->tiers = ARENA_ARRAY(reader->arena, Tier, TABLE_MAX_TIERS);
    EACH_ENTRY (file, files) {
        reader->path = arena_format(reader->arena, "config/%s", file->key);
        const XmlDocument *document = xml_read(reader, file->value);
        if (document && !document->root)
            xml_complain(reader, 1,
                         "this file is empty, as after an upload that failed; put its tiers back, or write <list /> to "
                         "have none");
        for (const XmlElement *each = document ? fields_first(reader, document, "vip") : NULL; each; each = each->next)
            if (text_equal(each->name, "vip"))
                read_tier(reader, each, table);
    }
}
