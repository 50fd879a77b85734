<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/halfarrow/Halfarrow/library">
    <file>chemical.bgraph</file>
    <file>electrical.bgraph</file>
    <file>hydraulic.bgraph</file>
    <file>mechanical.bgraph</file>
    <file>signals.bgraph</file>
    <file>thermal.bgraph</file>
  </gresource>
</gresources>
