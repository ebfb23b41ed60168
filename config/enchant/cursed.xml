<?xml version="1.0" encoding="UTF-8"?>
<!--
  Cursed scrolls: two levels at once, at lower chances, and nothing is safe. scrolls.xml lists every attribute.

  With increment="2", the row is still the one above the item: at +4 it is row 5, and a success gives +6. A success
  stops at the cap, and announces each row that it reaches or jumps over.
-->
<list>
  <!-- Grade D -->
  <scroll itemId="13551" grade="D" target="WEAPON" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" weaponChance="70" magicWeaponChance="70" />
    <enchant level="5" weaponChance="15" magicWeaponChance="15" announce="%s made %s shine" />
    <enchant level="10" weaponChance="10" magicWeaponChance="10" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="5" magicWeaponChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13552" grade="D" target="ARMOR" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" armorChance="70" fullArmorChance="70" />
    <enchant level="5" armorChance="15" fullArmorChance="15" announce="%s made %s shine" />
    <enchant level="10" armorChance="10" fullArmorChance="10" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="5" fullArmorChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13552" grade="D" target="JEWEL" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="0">
    <enchant level="1-4" jewelChance="70" />
    <enchant level="5" jewelChance="15" announce="%s made %s shine" />
    <enchant level="10" jewelChance="10" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="5" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade C -->
  <scroll itemId="13553" grade="C" target="WEAPON" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" weaponChance="70" magicWeaponChance="70" />
    <enchant level="5" weaponChance="15" magicWeaponChance="15" announce="%s made %s shine" />
    <enchant level="10" weaponChance="10" magicWeaponChance="10" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="5" magicWeaponChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13554" grade="C" target="ARMOR" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" armorChance="70" fullArmorChance="70" />
    <enchant level="5" armorChance="15" fullArmorChance="15" announce="%s made %s shine" />
    <enchant level="10" armorChance="10" fullArmorChance="10" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="5" fullArmorChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13554" grade="C" target="JEWEL" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="0">
    <enchant level="1-4" jewelChance="70" />
    <enchant level="5" jewelChance="15" announce="%s made %s shine" />
    <enchant level="10" jewelChance="10" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="5" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade B -->
  <scroll itemId="13555" grade="B" target="WEAPON" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" weaponChance="70" magicWeaponChance="70" />
    <enchant level="5" weaponChance="15" magicWeaponChance="15" announce="%s made %s shine" />
    <enchant level="10" weaponChance="10" magicWeaponChance="10" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="5" magicWeaponChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13556" grade="B" target="ARMOR" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" armorChance="70" fullArmorChance="70" />
    <enchant level="5" armorChance="15" fullArmorChance="15" announce="%s made %s shine" />
    <enchant level="10" armorChance="10" fullArmorChance="10" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="5" fullArmorChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13556" grade="B" target="JEWEL" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="0">
    <enchant level="1-4" jewelChance="70" />
    <enchant level="5" jewelChance="15" announce="%s made %s shine" />
    <enchant level="10" jewelChance="10" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="5" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade A -->
  <scroll itemId="13557" grade="A" target="WEAPON" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" weaponChance="70" magicWeaponChance="70" />
    <enchant level="5" weaponChance="15" magicWeaponChance="15" announce="%s made %s shine" />
    <enchant level="10" weaponChance="10" magicWeaponChance="10" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="5" magicWeaponChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13558" grade="A" target="ARMOR" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" armorChance="70" fullArmorChance="70" />
    <enchant level="5" armorChance="15" fullArmorChance="15" announce="%s made %s shine" />
    <enchant level="10" armorChance="10" fullArmorChance="10" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="5" fullArmorChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13558" grade="A" target="JEWEL" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="0">
    <enchant level="1-4" jewelChance="70" />
    <enchant level="5" jewelChance="15" announce="%s made %s shine" />
    <enchant level="10" jewelChance="10" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="5" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade S -->
  <scroll itemId="13559" grade="S" target="WEAPON" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" weaponChance="70" magicWeaponChance="70" />
    <enchant level="5" weaponChance="15" magicWeaponChance="15" announce="%s made %s shine" />
    <enchant level="10" weaponChance="10" magicWeaponChance="10" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="5" magicWeaponChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13560" grade="S" target="ARMOR" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="0" safeMaxFull="0">
    <enchant level="1-4" armorChance="70" fullArmorChance="70" />
    <enchant level="5" armorChance="15" fullArmorChance="15" announce="%s made %s shine" />
    <enchant level="10" armorChance="10" fullArmorChance="10" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="5" fullArmorChance="5" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="13560" grade="S" target="JEWEL" onFail="CRYSTALIZE"
          increment="2" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="0">
    <enchant level="1-4" jewelChance="70" />
    <enchant level="5" jewelChance="15" announce="%s made %s shine" />
    <enchant level="10" jewelChance="10" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="5" announce="%s forged a legend: %s" />
  </scroll>
</list>
