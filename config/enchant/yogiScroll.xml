<?xml version="1.0" encoding="UTF-8"?>
<!--
  One scroll for one item: safe to +3, then two in three. scrolls.xml lists every attribute.

  items limits a scroll to those item ids, and grade="NONE" is for gear that has no grade. The staff has no crystals in
  ../enchant.lua, so CRYSTALIZE destroys it and pays nothing. A file may be a single <scroll>, as this one is.
-->
<scroll itemId="13540" grade="NONE" target="WEAPON" onFail="CRYSTALIZE" items="13539"
        increment="1" chanceBonus="0" minLevel="0" maxWeapon="0" safeMax="3" safeMaxFull="3">
  <enchant level="1-3" weaponChance="100" magicWeaponChance="100" />
  <enchant level="4" weaponChance="66" magicWeaponChance="66" />
  <enchant level="10" weaponChance="66" magicWeaponChance="66" announce="%s set %s ablaze" />
  <enchant level="16" weaponChance="66" magicWeaponChance="66" announce="%s forged a legend: %s" />
</scroll>
