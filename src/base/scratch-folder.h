/* A temporary folder that only the user can enter, removed with all that it holds. */
#pragma once

#include <glib.h>

typedef struct HaScratchFolder HaScratchFolder;

HaScratchFolder *ha_scratch_folder_new(GError **error);
void ha_scratch_folder_free(HaScratchFolder *folder);

const char *ha_scratch_folder_path(const HaScratchFolder *folder);
/* The whole path of `name`, which must lead into the folder. Makes the folders on the way. */
char *ha_scratch_folder_prepare(const HaScratchFolder *folder, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaScratchFolder, ha_scratch_folder_free)
