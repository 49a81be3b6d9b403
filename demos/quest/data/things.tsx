<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="72" tileheight="72" tilecount="48" columns="8" objectalignment="bottom">
 <image source="things.png" width="576" height="432"/>
 <tile id="0" type="hero">
  <properties>
   <property name="body" value="mover"/>
   <property name="categories" type="int" value="2"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="23" y="18" width="26" height="52"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="250"/>
   <frame tileid="1" duration="250"/>
   <frame tileid="2" duration="250"/>
   <frame tileid="3" duration="250"/>
  </animation>
 </tile>
 <tile id="1" type="standing">
  <animation>
   <frame tileid="0" duration="250"/>
   <frame tileid="1" duration="250"/>
   <frame tileid="2" duration="250"/>
   <frame tileid="3" duration="250"/>
  </animation>
 </tile>
 <tile id="4" type="rising"/>
 <tile id="5" type="falling"/>
 <tile id="6" type="hurt"/>
 <tile id="7" type="cheering"/>
 <tile id="8" type="running">
  <animation>
   <frame tileid="8" duration="62"/>
   <frame tileid="9" duration="62"/>
   <frame tileid="10" duration="62"/>
   <frame tileid="11" duration="62"/>
   <frame tileid="12" duration="62"/>
   <frame tileid="13" duration="62"/>
  </animation>
 </tile>
 <tile id="16" type="beetle">
  <properties>
   <property name="body" value="mover"/>
   <property name="categories" type="int" value="2"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="38" width="40" height="32"/>
  </objectgroup>
  <animation>
   <frame tileid="16" duration="140"/>
   <frame tileid="17" duration="140"/>
   <frame tileid="18" duration="140"/>
   <frame tileid="19" duration="140"/>
  </animation>
 </tile>
 <tile id="17" type="walking">
  <animation>
   <frame tileid="16" duration="125"/>
   <frame tileid="17" duration="125"/>
   <frame tileid="18" duration="125"/>
   <frame tileid="19" duration="125"/>
  </animation>
 </tile>
 <tile id="20" type="startled"/>
 <tile id="21" type="charging">
  <animation>
   <frame tileid="20" duration="50"/>
   <frame tileid="21" duration="50"/>
   <frame tileid="22" duration="50"/>
   <frame tileid="23" duration="50"/>
  </animation>
 </tile>
 <tile id="24" type="bat">
  <properties>
   <property name="body" value="kinematic"/>
   <property name="categories" type="int" value="2"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="21" y="37" width="30" height="26"/>
  </objectgroup>
 </tile>
 <tile id="25" type="hanging">
  <animation>
   <frame tileid="24" duration="1400"/>
   <frame tileid="25" duration="1400"/>
  </animation>
 </tile>
 <tile id="26" type="swooping">
  <animation>
   <frame tileid="26" duration="70"/>
   <frame tileid="27" duration="70"/>
   <frame tileid="28" duration="70"/>
   <frame tileid="29" duration="70"/>
  </animation>
 </tile>
 <tile id="30" type="spring">
  <properties>
   <property name="categories" type="int" value="2"/>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="14" y="46" width="44" height="26"/>
  </objectgroup>
 </tile>
 <tile id="32" type="treasure">
  <properties>
   <property name="categories" type="int" value="2"/>
   <property name="points" type="int" value="10"/>
   <property name="sensor" type="bool" value="true"/>
   <property name="sound" value="coin"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="19" y="31" width="34" height="34">
    <ellipse/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="32" duration="90"/>
   <frame tileid="33" duration="90"/>
   <frame tileid="34" duration="90"/>
   <frame tileid="35" duration="90"/>
   <frame tileid="36" duration="90"/>
   <frame tileid="37" duration="90"/>
  </animation>
 </tile>
 <tile id="38" type="treasure">
  <properties>
   <property name="categories" type="int" value="2"/>
   <property name="points" type="int" value="250"/>
   <property name="sensor" type="bool" value="true"/>
   <property name="sound" value="gem"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="28" width="40" height="40">
    <ellipse/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="38" duration="700"/>
   <frame tileid="39" duration="200"/>
  </animation>
 </tile>
 <tile id="40" type="flag">
  <properties>
   <property name="categories" type="int" value="2"/>
   <property name="sensor" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="24" y="-144" width="24" height="216"/>
  </objectgroup>
 </tile>
 <tile id="41" type="raised flag">
  <animation>
   <frame tileid="41" duration="120"/>
   <frame tileid="42" duration="120"/>
   <frame tileid="43" duration="120"/>
   <frame tileid="44" duration="120"/>
  </animation>
 </tile>
 <tile id="46" type="star">
  <properties>
   <property name="categories" type="int" value="2"/>
   <property name="sensor" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="8" width="60" height="60">
    <ellipse/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="45" duration="220"/>
   <frame tileid="46" duration="140"/>
   <frame tileid="47" duration="220"/>
   <frame tileid="46" duration="140"/>
  </animation>
 </tile>
</tileset>
