<?xml version="1.0" encoding="UTF-8"?>
<!--
  Blessed scrolls: the same chances as normal ones, but the item survives a failure. scrolls.xml lists every attribute.

  onFail="KEEP" loses only the scroll, so the cost of a level is one over its chance, and does not multiply.
  For a harsher blessing, write onFail="RESET" resetLevel="3": a failure then takes the item down to +3, never up.
-->
<list>
  <!-- Grade D -->
  <scroll itemId="6575" grade="D" target="WEAPON" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6576" grade="D" target="ARMOR" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6576" grade="D" target="JEWEL" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade C -->
  <scroll itemId="6573" grade="C" target="WEAPON" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6574" grade="C" target="ARMOR" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6574" grade="C" target="JEWEL" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade B -->
  <scroll itemId="6571" grade="B" target="WEAPON" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6572" grade="B" target="ARMOR" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6572" grade="B" target="JEWEL" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade A -->
  <scroll itemId="6569" grade="A" target="WEAPON" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6570" grade="A" target="ARMOR" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6570" grade="A" target="JEWEL" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>

  <!-- Grade S -->
  <scroll itemId="6577" grade="S" target="WEAPON" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" weaponChance="100" magicWeaponChance="100" />
    <enchant level="5" weaponChance="25" magicWeaponChance="25" announce="%s made %s shine" />
    <enchant level="10" weaponChance="25" magicWeaponChance="25" announce="%s set %s ablaze" />
    <enchant level="16" weaponChance="25" magicWeaponChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6578" grade="S" target="ARMOR" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxArmor="0" safeMax="3" safeMaxFull="4">
    <enchant level="1-4" armorChance="100" fullArmorChance="100" />
    <enchant level="5" armorChance="25" fullArmorChance="25" announce="%s made %s shine" />
    <enchant level="10" armorChance="25" fullArmorChance="25" announce="%s set %s ablaze" />
    <enchant level="16" armorChance="25" fullArmorChance="25" announce="%s forged a legend: %s" />
  </scroll>
  <scroll itemId="6578" grade="S" target="JEWEL" onFail="KEEP"
          increment="1" chanceBonus="0" minLevel="0" maxJewel="0" safeMax="3">
    <enchant level="1-4" jewelChance="100" />
    <enchant level="5" jewelChance="25" announce="%s made %s shine" />
    <enchant level="10" jewelChance="25" announce="%s set %s ablaze" />
    <enchant level="16" jewelChance="25" announce="%s forged a legend: %s" />
  </scroll>
</list>
