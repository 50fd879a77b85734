<?xml version="1.0" encoding="UTF-8"?>
<!-- Files are looked for in ui/, then in data/. -->
<gresources>
  <gresource prefix="/org/halfarrow/Halfarrow/ui">
    <file>canvas.ui</file>
    <file>causality-pane.ui</file>
    <file>diagnostic-row.ui</file>
    <file>example-card.ui</file>
    <file>export-dialog.ui</file>
    <file>inspector-field.ui</file>
    <file>inspector.ui</file>
    <file>plots-pane.ui</file>
    <file>equations-pane.ui</file>
    <file>problems-pane.ui</file>
    <file>run-controls.ui</file>
    <file>slider-row.ui</file>
    <file>sliders.ui</file>
    <file>start-page.ui</file>
    <file>variable-chooser.ui</file>
    <file>window.ui</file>
  </gresource>
  <gresource prefix="/org/halfarrow/Halfarrow">
    <file>examples/cart-on-spring.bgraph</file>
    <file>examples/cooling-block.bgraph</file>
    <file>examples/geared-flywheel.bgraph</file>
    <file>examples/series-rlc.bgraph</file>
    <file>examples/two-tanks.bgraph</file>
    <file>icons/scalable/actions/halfarrow-causality-symbolic.svg</file>
    <file>icons/scalable/actions/halfarrow-component-symbolic.svg</file>
    <file>icons/scalable/actions/halfarrow-equations-symbolic.svg</file>
    <file>icons/scalable/actions/halfarrow-plots-symbolic.svg</file>
    <file>icons/scalable/actions/halfarrow-text-symbolic.svg</file>
    <file>icons/scalable/apps/org.halfarrow.Halfarrow.svg</file>
    <file alias="gtk/help-overlay.ui">shortcuts.ui</file>
    <file>language-specs/bgraph.lang</file>
    <file>style-hc.css</file>
    <file>style.css</file>
  </gresource>
</gresources>
