<?xml version="1.0" encoding="UTF-8"?>
<!--
  VIP tiers. Grant one for a time in the enchanting panel, or in the chat: /vip Ada gold 30d

  enchant multiplies a row's chance before chanceBonus is added, so 1.2 makes 25% into 30%. Levels multiply too: that
  fifth makes a +10 about a third of the cost. "gristmill check" warns if a tier makes a risky level certain.
-->
<list>
  <vip name="silver">
    <bonus enchant="1.1" />
  </vip>
  <vip name="gold">
    <bonus enchant="1.2" />
  </vip>
</list>
