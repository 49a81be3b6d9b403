<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.12" name="sheet" class="rock" tilewidth="8" tileheight="6" spacing="2" margin="1" tilecount="9" columns="3">
 <tileoffset x="2" y="-3"/>
 <grid orientation="isometric" width="16" height="8"/>
 <image source="../art/sheet.png" trans="ff00ff" width="32" height="24"/>
 <tile id="2" type="coin">
  <properties>
   <property name="by_tile" value="tile"/>
   <property name="by_template" value="tile"/>
   <property name="by_object" value="tile"/>
   <property name="sound" type="file" value="coin.wav"/>
   <property name="stats" type="class" propertytype="Stats">
    <properties>
     <property name="health" type="int" value="3"/>
     <property name="speed" type="float" value="0.5"/>
    </properties>
   </property>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="1" y="2" width="5" height="4">
    <properties><property name="twin" type="object" value="30"/></properties>
   </object>
   <object id="30"><polygon points="0,0 8,6 0,6"/></object>
  </objectgroup>
  <animation>
   <frame tileid="2" duration="100"/>
   <frame tileid="7" duration="250"/>
  </animation>
 </tile>
 <wangsets><wangset name="grass" type="corner" tile="-1"><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
</tileset>
