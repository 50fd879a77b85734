#include "app/application.h"
#include "base/i18n.h"

#include <signal.h>

int main(int argc, char **argv) {
  /* A file that outgrows its limit is a failed save, not the end of the program. */
  signal(SIGXFSZ, SIG_IGN);
  ha_use_locale();
  g_autoptr(HaApplication) application = ha_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
