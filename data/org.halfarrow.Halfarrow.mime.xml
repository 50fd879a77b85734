<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-bgraph">
    <comment>Bond graph model</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.halfarrow.Halfarrow"/>
    <glob pattern="*.bgraph"/>
    <magic>
      <match type="string" offset="0" value="bondgraph 1"/>
    </magic>
  </mime-type>
</mime-info>
