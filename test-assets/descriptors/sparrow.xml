<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="ui.png" width="64" height="64">
  <SubTexture name="gem" x="20" y="30" width="4" height="6" rotated="true" frameX="-2" frameY="-3" frameWidth="10" frameHeight="12" pivotX="5" pivotY="12"/>
  <SubTexture name="coin_1" x="0" y="0" width="8" height="8"/>
  <SubTexture name="coin_2" x="10" y="0" width="3" height="3" frameX="-1" frameY="-1" frameWidth="8" frameHeight="8"/>
  <SubTexture name="ui/panel" x="40" y="2" width="12" height="10"/>
</TextureAtlas>
