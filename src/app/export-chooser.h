/* Asks where an export should go, and tells of its failure. */
#pragma once

#include "app/session.h"

typedef struct {
  const char *title;
  const char *suffix; /* follows the model's name in the name that is offered */
  /* Hears a local path that is no part of the model. `name` is for messages. */
  void (*take)(GtkWindow *window, const char *path, const char *name, gpointer data);
  gpointer data;
  GDestroyNotify clear; /* is called whatever the answer; may be NULL */
} HaExportQuestion;

void ha_export_choose(GtkWindow *window, HaSession *session, HaExportQuestion question);
void ha_export_refuse(GtkWindow *window, const char *name, const char *reason);
