<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/halfarrow/Halfarrow/export">
    <file>model.c.in</file>
    <file>model.m.in</file>
    <file>model.py.in</file>
  </gresource>
</gresources>
