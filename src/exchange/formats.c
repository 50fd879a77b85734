#include "exchange/formats.h"

#include "base/i18n.h"
#include "exchange/code.h"
#include "exchange/fmu.h"
#include "exchange/modelica.h"
#include "model/fmu-block.h"

const HaExportFormat ha_export_formats[] = {
    {.extension = ".mo", .title = N_("Modelica"), .write = ha_export_modelica},
    {.extension = ".c", .title = N_("C Code"), .write = ha_export_c},
    {.extension = ".py", .title = N_("Python for SciPy"), .write = ha_export_python},
    {.extension = ".m", .title = N_("Octave or MATLAB"), .write = ha_export_octave},
    {".fmu", N_("Functional Mock-up Unit"), ha_write_fmu, "fmi",
     N_("The version of FMI for an FMU: 2 (default) or 3"), ha_fmu_versions},
    {0},
};

const HaExportFormat *ha_export_format_of(const char *path) {
  const char *ending = strrchr(path, '.');
  for (const HaExportFormat *format = ha_export_formats; ending && format->extension; format++)
    if (g_ascii_strcasecmp(ending, format->extension) == 0)
      return format;
  return NULL;
}

bool ha_export_format_has_variant(const HaExportFormat *format, const char *value) {
  for (const HaExportVariant *variant = format->variants; variant && variant->value; variant++)
    if (g_str_equal(variant->value, value))
      return true;
  return false;
}

GBytes *ha_export_model(const HaExportFormat *format, HaExportRequest request, const char *path,
                        HaDiagnostics *notes) {
  if (ha_graph_refuse_fmus(request.study->graph, notes))
    return NULL;
  g_autofree char *name = g_filename_display_basename(path);
  char *ending = strrchr(name, '.');
  if (ending)
    *ending = '\0';
  request.name = name;
  if (!request.variant && format->variants)
    request.variant = format->variants[0].value;
  return format->write(&request, notes);
}
