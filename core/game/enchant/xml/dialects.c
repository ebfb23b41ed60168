#include "game/enchant/xml/dialects.h"

#include "game/enchant/xml/document.h"

const char *const DIALECT_NAMES[] = {
    [DIALECT_NONE] = "no other server's file",
    [DIALECT_ACIS_SCROLLS] = "an aCis enchants.xml, with <scroll> and <chances>",
    [DIALECT_ACIS_ENCHANTS] = "an aCis enchants.xml, with one <enchant> for each scroll",
    [DIALECT_L2J_ITEMS] = "the EnchantItemData.xml of L2J Mobius or L2J Server",
    [DIALECT_L2J_GROUPS] = "the EnchantItemGroups.xml of L2J Mobius or L2J Server",
    [DIALECT_LUCERA] = "a Lucera enchant_items.xml",
    [DIALECT_ACIS_PROPERTIES] = "an aCis players.properties",
    [DIALECT_L2JBRASIL] = "an L2jBrasil enchant.properties, or one in the same style",
    [DIALECT_OLD_LUCERA] = "an old Lucera enchant.properties, with a list of levels for each scroll",
};

static Dialect dialect_of_entry(const XmlElement *entry)
{
    if (text_equal(entry->name, "enchantRateGroup") || text_equal(entry->name, "enchantScrollGroup"))
        return DIALECT_L2J_GROUPS;
    if (!xml_attribute(entry, "id") || xml_attribute(entry, "itemId"))
        return DIALECT_NONE;
    if (text_equal(entry->name, "enchant"))
        return xml_attribute(entry, "chance") ? DIALECT_ACIS_ENCHANTS : DIALECT_L2J_ITEMS;
    if (!text_equal(entry->name, "scroll"))
        return DIALECT_NONE;
    if (xml_attribute(entry, "isWeapon"))
        return DIALECT_ACIS_SCROLLS;
    return xml_attribute(entry, "on_fail") || xml_attribute(entry, "infallible") ? DIALECT_LUCERA : DIALECT_NONE;
}

Dialect dialect_of_xml(const XmlElement *root)
{
    for (const XmlElement *entry = root ? root->children : NULL; entry; entry = entry->next)
        if (xml_attribute(entry, "itemId") || dialect_of_entry(entry))
            return dialect_of_entry(entry);
    return DIALECT_NONE;
}
