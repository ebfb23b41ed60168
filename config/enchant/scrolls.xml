<?xml version="1.0" encoding="UTF-8"?>
<!--
  Normal scrolls: certain up to +4, then one in four, and a failure breaks the item into crystals.

  Saving a file in this folder applies it to the next attempt. A file with a mistake changes nothing, and the log or
  "gristmill check" says where it is. "gristmill enchant curve" shows what a curve costs; see docs/enchanting.md.

  <scroll>       One block for each item id and target. A new itemId needs declaring nowhere else.
    itemId       The scroll's item id. 9212 to 9243 are reserved.
    grade        D, C, B, A, S or NONE. It works only on gear of that grade.
    target       WEAPON, ARMOR or JEWEL. ARMOR takes jewels too, unless the same id has a JEWEL block.
    onFail       CRYSTALIZE: the item becomes crystals.  KEEP: only the scroll is lost.
                 DECREASE: one level down.  RESET: down to resetLevel, which is 0 unless you give it.
    increment    Levels gained on a success.
    chanceBonus  Points added to every row: 10 on a row of 25 gives 35.
    minLevel     The level that the item must have already.
    maxWeapon    The scroll's cap, or 0 for none below max_level in ../enchant.lua.
                 maxArmor and maxJewel override it for those targets.
    safeMax      A failure at a level up to this one leaves the item as it was. It does not change the chance.
    safeMaxFull  The same for one-piece armor.
    items        Item ids, with commas, if it is to work only on those.

  <enchant>      One row. A level with no row uses the nearest row below it.
    level        The level being attempted: 5 is from +4 to +5. A range is written 1-4.
    weaponChance, magicWeaponChance, armorChance, fullArmorChance, jewelChance
                 In percent, with decimals if you like. Left out, magic weapons and armor take weaponChance, and
                 one-piece armor and jewels take armorChance.
    announce     Told to everyone on reaching this row's level. The first %s is the player, and the second the item.
-->
<list>
  <!-- Grade D -->
  <scroll itemId="955" grade="D" target="WEAPON" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="956" grade="D" target="ARMOR" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="956" grade="D" target="JEWEL" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade C -->
  <scroll itemId="951" grade="C" target="WEAPON" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="952" grade="C" target="ARMOR" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="952" grade="C" target="JEWEL" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade B -->
  <scroll itemId="947" grade="B" target="WEAPON" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="948" grade="B" target="ARMOR" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="948" grade="B" target="JEWEL" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade A -->
  <scroll itemId="729" grade="A" target="WEAPON" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="730" grade="A" target="ARMOR" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="730" grade="A" target="JEWEL" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade S -->
  <scroll itemId="959" grade="S" target="WEAPON" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="960" grade="S" target="ARMOR" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="960" grade="S" target="JEWEL" onFail="CRYSTALIZE"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>
</list>
