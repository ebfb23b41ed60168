<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="hall" tilewidth="16" tileheight="16" tilecount="7" columns="7">
 <image source="hall.png" width="112" height="16"/>
 <tile id="1" type="#"/>
 <tile id="2" type="t"/>
 <tile id="3" type="P"/>
 <tile id="4" type="b"/>
 <tile id="5" type=","/>
 <tile id="6" type="~"/>
</tileset>
