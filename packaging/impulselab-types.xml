<?xml version="1.0" encoding="UTF-8"?>
<!-- Scenes and lessons share their suffixes with other files, so they are told by their contents. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-impulselab-bundle">
    <comment>Impulse Lab bundle</comment>
    <icon name="impulselab"/>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.impulselab"/>
  </mime-type>
  <mime-type type="application/x-impulselab-playlist">
    <comment>Impulse Lab playlist</comment>
    <icon name="impulselab"/>
    <sub-class-of type="application/json"/>
    <glob pattern="*.playlist"/>
  </mime-type>
  <mime-type type="application/x-impulselab-scene">
    <comment>Impulse Lab scene</comment>
    <icon name="impulselab"/>
    <sub-class-of type="application/json"/>
    <magic priority="80">
      <match type="string" offset="0:256" value="&quot;impulselab-scene&quot;"/>
    </magic>
  </mime-type>
  <mime-type type="text/x-impulselab-lesson">
    <comment>Impulse Lab lesson</comment>
    <icon name="impulselab"/>
    <sub-class-of type="text/markdown"/>
    <magic priority="80">
      <match type="string" offset="0" value="---">
        <match type="string" offset="0:256" value="impulselab-lesson"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
