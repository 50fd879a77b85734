<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/halfarrow/Halfarrow/library">
    <file>signals.bgraph</file>
  </gresource>
</gresources>
