/* A file that is written beside its destination, and takes its place only once it is whole. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct HaDraftFile HaDraftFile;

/* Errors are G_IO_ERRORs that give the reason alone. */
HaDraftFile *ha_draft_file_new(const char *path, GError **error);
/* Removes the draft, unless it was committed. */
void ha_draft_file_free(HaDraftFile *draft);

FILE *ha_draft_file_stream(const HaDraftFile *draft);
/* Where the draft lies until it is committed. */
const char *ha_draft_file_path(const HaDraftFile *draft);
/* Ends the writing and waits for the disk, which may take a while. */
bool ha_draft_file_close(HaDraftFile *draft, GError **error);
/* After closing. */
bool ha_draft_file_commit(HaDraftFile *draft, GError **error);

/* All of the above, for contents that are at hand. */
bool ha_draft_file_write_whole(const char *path, GBytes *bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaDraftFile, ha_draft_file_free)
