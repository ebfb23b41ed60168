<?xml version="1.0" encoding="UTF-8"?>
<!--
  Crystal scrolls: for items from +4 up to +10, at even odds, and a failure takes one level off.
  scrolls.xml lists every attribute.

  minLevel is the level that the item must have, so the first row is the one above it. maxWeapon, maxArmor and maxJewel
  are the cap. onFail="DECREASE" can take an item below minLevel, where it needs another scroll to come back.
-->
<list>
  <!-- Grade D -->
  <scroll itemId="957" grade="D" target="WEAPON" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxWeapon="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" weaponChance="50" magicWeaponChance="50" announce="%s made %s shine" />
    <enchant level="10" weaponChance="50" magicWeaponChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="958" grade="D" target="ARMOR" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxArmor="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" armorChance="50" fullArmorChance="50" announce="%s made %s shine" />
    <enchant level="10" armorChance="50" fullArmorChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="958" grade="D" target="JEWEL" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxJewel="10" safeMax="0">
    <enchant level="5" jewelChance="50" announce="%s made %s shine" />
    <enchant level="10" jewelChance="50" announce="%s set %s ablaze" />
  </scroll>

  <!-- Grade C -->
  <scroll itemId="953" grade="C" target="WEAPON" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxWeapon="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" weaponChance="50" magicWeaponChance="50" announce="%s made %s shine" />
    <enchant level="10" weaponChance="50" magicWeaponChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="954" grade="C" target="ARMOR" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxArmor="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" armorChance="50" fullArmorChance="50" announce="%s made %s shine" />
    <enchant level="10" armorChance="50" fullArmorChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="954" grade="C" target="JEWEL" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxJewel="10" safeMax="0">
    <enchant level="5" jewelChance="50" announce="%s made %s shine" />
    <enchant level="10" jewelChance="50" announce="%s set %s ablaze" />
  </scroll>

  <!-- Grade B -->
  <scroll itemId="949" grade="B" target="WEAPON" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxWeapon="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" weaponChance="50" magicWeaponChance="50" announce="%s made %s shine" />
    <enchant level="10" weaponChance="50" magicWeaponChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="950" grade="B" target="ARMOR" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxArmor="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" armorChance="50" fullArmorChance="50" announce="%s made %s shine" />
    <enchant level="10" armorChance="50" fullArmorChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="950" grade="B" target="JEWEL" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxJewel="10" safeMax="0">
    <enchant level="5" jewelChance="50" announce="%s made %s shine" />
    <enchant level="10" jewelChance="50" announce="%s set %s ablaze" />
  </scroll>

  <!-- Grade A -->
  <scroll itemId="731" grade="A" target="WEAPON" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxWeapon="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" weaponChance="50" magicWeaponChance="50" announce="%s made %s shine" />
    <enchant level="10" weaponChance="50" magicWeaponChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="732" grade="A" target="ARMOR" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxArmor="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" armorChance="50" fullArmorChance="50" announce="%s made %s shine" />
    <enchant level="10" armorChance="50" fullArmorChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="732" grade="A" target="JEWEL" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxJewel="10" safeMax="0">
    <enchant level="5" jewelChance="50" announce="%s made %s shine" />
    <enchant level="10" jewelChance="50" announce="%s set %s ablaze" />
  </scroll>

  <!-- Grade S -->
  <scroll itemId="961" grade="S" target="WEAPON" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxWeapon="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" weaponChance="50" magicWeaponChance="50" announce="%s made %s shine" />
    <enchant level="10" weaponChance="50" magicWeaponChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="962" grade="S" target="ARMOR" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxArmor="10" safeMax="0" safeMaxFull="0">
    <enchant level="5" armorChance="50" fullArmorChance="50" announce="%s made %s shine" />
    <enchant level="10" armorChance="50" fullArmorChance="50" announce="%s set %s ablaze" />
  </scroll>
  <scroll itemId="962" grade="S" target="JEWEL" onFail="DECREASE"
          increment="1" chanceBonus="0" minLevel="4" maxJewel="10" safeMax="0">
    <enchant level="5" jewelChance="50" announce="%s made %s shine" />
    <enchant level="10" jewelChance="50" announce="%s set %s ablaze" />
  </scroll>
</list>
