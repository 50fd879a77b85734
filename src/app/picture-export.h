/* Takes a picture out of the window, and says how that went. */
#pragma once

#include "app/session.h"
#include "draw/picture.h"

/* An ending of the path overrules `format`. `name` is the file's, for messages. */
void ha_picture_save(const HaPicture *picture, HaPictureFormat format, const char *path,
                     const char *name, GtkWindow *window, HaSession *session);
/* Offers both SVG and PNG, and the program that pastes takes what it likes best. */
void ha_picture_copy(const HaPicture *picture, GtkWidget *widget, HaSession *session,
                     const char *message);
