<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="lift" tilewidth="144" tileheight="36" tilecount="1" columns="1" objectalignment="top">
 <image source="lift.png" width="144" height="36"/>
 <tile id="0" type="lift">
  <properties>
   <property name="body" value="kinematic"/>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="144" height="18"/>
  </objectgroup>
 </tile>
</tileset>
