/* The model that a subcommand works on. */
#pragma once

#include "cli/command.h"
#include "derive/study.h"

typedef struct {
  HaDocument *document;
  HaStudy *study;
} HaModel;

/* The --set option, which gathers into `changes`. */
GOptionEntry ha_model_set_option(GStrv *changes);

/* Reads the file, makes the `changes` (NAME=VALUE; may be NULL) to what was read, and reports every
 * fault and warning. If it is done, the study has a system. */
HaExit ha_model_open(HaModel *model, const char *path, char **changes);
/* Refuses to write over one of the model's own files. `output` may be NULL. */
HaExit ha_model_check_output(const HaModel *model, const char *output);
void ha_model_clear(HaModel *model);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaModel, ha_model_clear)
