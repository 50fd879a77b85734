/* What the fuzzers share. Each is run by build-aux/fuzz. */
#pragma once

#include "base/diagnostic.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static inline void check_message(const char *message) {
  g_assert_true(message && *message && g_utf8_validate(message, -1, NULL));
}

static inline void check_diagnostics(const HaDiagnostics *diagnostics) {
  for (guint i = 0; i < diagnostics->len; i++)
    check_message(((const HaDiagnostic *)diagnostics->pdata[i])->message);
}
