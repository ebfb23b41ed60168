#include "imports.h"

#include "base/schema.h"
#include "game/enchant/import/readers.h"
#include "game/enchant/import/sources.h"
#include "game/enchant/import/writer.h"
#include "game/enchant/xml/tables.h"

Status sow_imports(Call *call)
{
    call->result = V_EMPTY_LIST;
    const char *const *seeds = NAMES(
        "<l><scroll id='959' grade='S' isWeapon='true'><settings crystalize='false' return='2'/><chances "
        "rateF='100;50' "
        "rateM='90;40'/><announce message='%s\\n%s' enchants='2'/></scroll></l>",
        "<l><enchant id='956' grade='1' weapon='false' break='false' maintain='true' chance='100;66'/></l>",
        "<l><scroll id='7' on_fail='RESET' reset_lvl='1' increment='2' chance_bonus='0.1' grade='D'><levels min='3' "
        "max='9'/>"
        "<items_restrict type='ALL'/><chances type='WEAPON'><chance val='50'/></chances></scroll></l>",
        "<l><enchantRateGroup name='W'><current enchant='0-9' chance='70'/></enchantRateGroup><enchantScrollGroup "
        "id='0'>"
        "<enchantRate group='W'><item slot='rhand'/></enchantRate></enchantScrollGroup><enchant id='955' "
        "targetGrade='D'/></l>",
        "EnchantChanceWeapon=68\nEnchantChanceArmor=52\nEnchantChanceJewelry=54\nEnableEnchantChanceScrollWeapon=True\n"
        "ChanceScrollWeaponList=3,66;\\\n4,63\nEnchantMaxWeapon=9",
        "NormalWeaponEnchantLevel=1,100;2,5\nNormalArmorEnchantLevel=1,9\nNormalJewelryEnchantLevel=1,"
        "9\nCrystalEnchantMin=4");
    for (; *seeds; seeds++)
        value_push(call->arena, &call->result, v_text(*seeds));
    return OK;
}

/* Whatever is imported must be written as files that our own reader takes. */
Status run_import(Call *call)
{
    XmlReader blank = {call->arena, "input", .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST}, ours = blank,
              theirs = blank;
    Import import = {.reader = blank, .assumed = V_EMPTY_LIST, .left_out = V_EMPTY_LIST};
    const XmlDocument *document = xml_read(&theirs, call->args);
    Dialect dialect = dialect_of_xml(document ? document->root : NULL);
    /* One input stands for both of L2J's files, which the importer would look for on the disk. */
    if (dialect == DIALECT_L2J_ITEMS || dialect == DIALECT_L2J_GROUPS)
        l2j_read(&import, document, document);
    else
        TRY(import_read_bytes(&import, "input", call->args, &dialect));
    if (import.reader.problems.count || !import.scrolls)
        return OK;
    tables_read_scrolls(&ours, import_write(&import, "input", 25), 25, &(OddsTable){0});
    ASSERT(!ours.problems.count);
    return OK;
}
