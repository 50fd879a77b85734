/* halfarrow-cli export --report */
#pragma once

#include "cli/model.h"

/* `path` is the model's. `paper` is what --paper was given, or NULL. */
HaExit ha_export_report(const HaModel *model, const char *path, const char *output,
                        const char *paper);
