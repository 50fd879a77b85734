#define _GNU_SOURCE /* for nftw() */
#include "base/scratch-folder.h"

#include <ftw.h>
#include <glib/gstdio.h>

enum { MOST_OPEN_FOLDERS = 16 };

struct HaScratchFolder {
  char *path;
};

HaScratchFolder *ha_scratch_folder_new(GError **error) {
  char *path = g_dir_make_tmp("halfarrow-XXXXXX", error);
  return path ? g_memdup2(&(HaScratchFolder){path}, sizeof(HaScratchFolder)) : NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  g_remove(path);
  return 0;
}

void ha_scratch_folder_free(HaScratchFolder *folder) {
  if (!folder)
    return;
  nftw(folder->path, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
  g_free(folder->path);
  g_free(folder);
}

const char *ha_scratch_folder_path(const HaScratchFolder *folder) {
  return folder->path;
}

char *ha_scratch_folder_prepare(const HaScratchFolder *folder, const char *name) {
  char *path = g_build_filename(folder->path, name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);
  g_mkdir_with_parents(parent, 0700);
  return path;
}
