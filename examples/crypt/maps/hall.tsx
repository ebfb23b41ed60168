<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="hall" tilewidth="16" tileheight="16" tilecount="11" columns="11">
 <image source="hall.png" width="176" height="16"/>
 <tile id="0" type="."/>
 <tile id="1" type="#"/>
 <tile id="2" type="t"/>
 <tile id="3" type="P"/>
 <tile id="4" type="b"/>
 <tile id="5" type=","/>
 <tile id="6" type="~"/>
 <tile id="7" type="B"/>
 <tile id="8" type="u"/>
 <tile id="9" type="T"/>
 <tile id="10" type="m"/>
</tileset>
