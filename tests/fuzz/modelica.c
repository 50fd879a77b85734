/* Any Modelica text is refused with a reason, or becomes a model without a fault of grammar. */
#include "fuzz.h"

#include "derive/study.h"
#include "exchange/modelica.h"
#include "model/encoding.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  g_autofree char *text = ha_text_decode((const char *)bytes, length, NULL);
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  g_autofree char *model = ha_import_modelica_text(text, notes);
  check_diagnostics(notes);
  if (!model) {
    g_assert_true(ha_diagnostics_block(notes));
    return 0;
  }
  g_autoptr(HaDocument) document = ha_document_read(model, strlen(model), NULL);
  g_autoptr(HaDiagnostics) faults = ha_diagnostics_new();
  ha_document_report(document, faults);
  if (faults->len)
    g_error("%s\n%s", ((const HaDiagnostic *)faults->pdata[0])->message, model);
  g_autoptr(HaStudy) study = ha_study_new(document);
  check_diagnostics(study->diagnostics);
  return 0;
}
