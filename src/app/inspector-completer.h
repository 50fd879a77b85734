/* A list of names under an entry, to finish the word at its cursor. It never has the focus. */
#pragma once

#include "app/session.h"

#define HA_TYPE_COMPLETER (ha_completer_get_type())
G_DECLARE_FINAL_TYPE(HaCompleter, ha_completer, HA, COMPLETER, GtkPopover)

/* It belongs to `box`, which holds the entry, and opens below it. */
HaCompleter *ha_completer_new(HaSession *session, GtkText *entry, GtkWidget *box);
/* Call it after the user has changed the text. The list opens at the next pause. */
void ha_completer_follow_typing(HaCompleter *self);
void ha_completer_close(HaCompleter *self);
