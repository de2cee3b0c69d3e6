<?xml version="1.0" encoding="UTF-8"?>
<!-- These make a file manager look inside .json and .md files. That works only in the system's own
     database, which has the other types with these suffixes. Under any other prefix, every such
     file would become a scene or a lesson. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-impulselab-scene">
    <glob pattern="*.json"/>
  </mime-type>
  <mime-type type="text/x-impulselab-lesson">
    <glob pattern="*.md"/>
  </mime-type>
</mime-info>
