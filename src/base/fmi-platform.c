#include "base/fmi-platform.h"

#include <glib.h>

#if defined(__x86_64__)
#define ARCHITECTURE "x86_64"
#elif defined(__i386__)
#define ARCHITECTURE "x86"
#elif defined(__aarch64__)
#define ARCHITECTURE "aarch64"
#elif defined(__arm__)
#define ARCHITECTURE "aarch32"
#elif defined(__riscv)
#define ARCHITECTURE "riscv64"
#elif defined(__powerpc64__)
#define ARCHITECTURE "ppc64"
#else
#define ARCHITECTURE "unknown"
#endif

/* Version 2 tells only the width of a pointer. */
char *ha_fmi_binary_path(int version, const char *identifier) {
  const char *platform = version >= 3              ? ARCHITECTURE "-linux"
                         : GLIB_SIZEOF_VOID_P == 8 ? "linux64"
                                                   : "linux32";
  return g_strdup_printf("binaries/%s/%s.so", platform, identifier);
}
