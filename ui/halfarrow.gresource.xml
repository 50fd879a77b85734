<?xml version="1.0" encoding="UTF-8"?>
<!-- Files are looked for in ui/, then in data/. -->
<gresources>
  <gresource prefix="/org/halfarrow/Halfarrow/ui">
    <file>diagnostic-row.ui</file>
  </gresource>
  <gresource prefix="/org/halfarrow/Halfarrow">
    <file>style.css</file>
  </gresource>
</gresources>
