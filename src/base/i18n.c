#include "base/i18n.h"

#include <locale.h>

void ha_use_locale(void) {
  const char *catalogues = g_getenv("HALFARROW_LOCALEDIR");
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, catalogues ? catalogues : HA_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
