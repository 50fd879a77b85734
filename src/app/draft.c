/* ID.bgraph is the model under one more comment line, which says where it belongs. As each write
 * replaces that file, the lock is on another, ID.lock. */
#include "app/draft.h"

#include "model/edit.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define SUFFIX ".bgraph"
#define MARK "#draft"

enum { PRIVATE_FOLDER = 0700, PRIVATE_FILE = 0600 };
enum { FIELD_MARK, FIELD_NAME, FIELD_PATH, FIELD_FINGERPRINT, N_FIELDS };

struct HaDraft {
  char *path, *lock_path;
  int lock;       /* negative until it is held */
  char *contents; /* as last written or read */
  GThread *writer;
  int writing; /* atomic */

  /* Of a draft that was claimed. */
  GStrv fields;
  GDateTime *time;
};

static char *drafts_folder(void) {
  return g_build_filename(g_get_user_state_dir(), "halfarrow", "drafts", NULL);
}

static HaDraft *draft_called(const char *id) {
  g_autofree char *folder = drafts_folder();
  HaDraft *draft = g_new0(HaDraft, 1);
  draft->path = g_strdup_printf("%s/%s" SUFFIX, folder, id);
  draft->lock_path = g_strdup_printf("%s/%s.lock", folder, id);
  draft->lock = -1;
  return draft;
}

HaDraft *ha_draft_new(void) {
  g_autofree char *id = g_uuid_string_random();
  return draft_called(id);
}

void ha_draft_free(HaDraft *draft) {
  ha_draft_end_write(draft, NULL);
  if (draft->lock >= 0)
    close(draft->lock);
  g_free(draft->path);
  g_free(draft->lock_path);
  g_free(draft->contents);
  g_strfreev(draft->fields);
  g_clear_pointer(&draft->time, g_date_time_unref);
  g_free(draft);
}

void ha_draft_discard(HaDraft *draft) {
  ha_draft_end_write(draft, NULL);
  g_unlink(draft->path);
  g_unlink(draft->lock_path);
  ha_draft_free(draft);
}

/* Returns 0, or an errno value. */
static int take_lock(HaDraft *draft) {
  if (draft->lock >= 0)
    return 0;
  int file = g_open(draft->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, PRIVATE_FILE);
  if (file < 0)
    return errno;
  if (flock(file, LOCK_EX | LOCK_NB) != 0) {
    int code = errno;
    close(file);
    return code;
  }
  draft->lock = file;
  return 0;
}

/* Writing */

/* Returns a GError, or NULL. */
static gpointer write_in_thread(gpointer data) {
  HaDraft *draft = data;
  g_autofree char *folder = drafts_folder();
  GError *error = NULL;
  int code = g_mkdir_with_parents(folder, PRIVATE_FOLDER) == 0 ? take_lock(draft) : errno;
  if (code)
    error = g_error_new_literal(G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
  else
    g_file_set_contents_full(draft->path, draft->contents, -1,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                             PRIVATE_FILE, &error);
  g_atomic_int_set(&draft->writing, false);
  return error;
}

static void append_field(GString *line, const char *field) {
  g_string_append_c(line, ' ');
  g_string_append_uri_escaped(line, field ? field : "", "/", TRUE);
}

void ha_draft_begin_write(HaDraft *draft, const HaDocument *document, const char *name,
                          const char *fingerprint) {
  g_assert(!draft->writer);
  g_autofree char *text = ha_document_write(document);
  GString *contents = g_string_new(MARK);
  append_field(contents, name);
  append_field(contents, ha_document_path(document));
  append_field(contents, fingerprint);
  g_string_append_c(contents, '\n');
  g_string_append(contents, text);
  g_free(draft->contents);
  draft->contents = g_string_free(contents, FALSE);
  g_atomic_int_set(&draft->writing, true);
  draft->writer = g_thread_new("draft", write_in_thread, draft);
}

bool ha_draft_is_writing(HaDraft *draft) {
  return g_atomic_int_get(&draft->writing);
}

bool ha_draft_end_write(HaDraft *draft, GError **error) {
  GError *failure = draft->writer ? g_thread_join(g_steal_pointer(&draft->writer)) : NULL;
  if (!failure)
    return true;
  g_propagate_error(error, failure);
  return false;
}

/* Claiming */

static bool read_fields(HaDraft *draft) {
  const char *end = strchr(draft->contents, '\n');
  if (!end)
    return false;
  g_autofree char *line = g_strndup(draft->contents, end - draft->contents);
  draft->fields = g_strsplit(line, " ", -1);
  if (g_strv_length(draft->fields) != N_FIELDS || strcmp(draft->fields[FIELD_MARK], MARK) != 0)
    return false;
  for (char **field = draft->fields; *field; field++) {
    char *plain = g_uri_unescape_string(*field, NULL);
    if (!plain)
      return false;
    g_free(*field);
    *field = plain;
  }
  return g_utf8_validate(draft->fields[FIELD_NAME], -1, NULL);
}

/* What is not understood is left where it lies. */
static bool claim(HaDraft *draft) {
  GStatBuf status;
  if (take_lock(draft) != 0 || g_stat(draft->path, &status) != 0 ||
      !g_file_get_contents(draft->path, &draft->contents, NULL, NULL))
    return false;
  draft->time = g_date_time_new_from_unix_local(status.st_mtime);
  return draft->time && read_fields(draft);
}

static int newest_first(gconstpointer a, gconstpointer b) {
  return g_date_time_compare(ha_draft_time(b), ha_draft_time(a));
}

GList *ha_draft_claim_abandoned(void) {
  g_autofree char *folder = drafts_folder();
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  GList *drafts = NULL;
  for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
    if (!g_str_has_suffix(entry, SUFFIX))
      continue;
    g_autofree char *id = g_strndup(entry, strlen(entry) - strlen(SUFFIX));
    HaDraft *draft = draft_called(id);
    if (claim(draft))
      drafts = g_list_prepend(drafts, draft);
    else
      ha_draft_free(draft);
  }
  return g_list_sort(drafts, newest_first);
}

static const char *optional_field(const HaDraft *draft, int field) {
  return *draft->fields[field] ? draft->fields[field] : NULL;
}

HaDocument *ha_draft_read(const HaDraft *draft, bool as_copy) {
  const char *text = draft->contents + strcspn(draft->contents, "\n") + 1;
  HaDocument *document =
      ha_document_read(text, strlen(text), as_copy ? NULL : ha_draft_model_path(draft));
  ha_edit_mark_modified(document);
  return document;
}

const char *ha_draft_name(const HaDraft *draft) {
  return draft->fields[FIELD_NAME];
}

const char *ha_draft_model_path(const HaDraft *draft) {
  return optional_field(draft, FIELD_PATH);
}

const char *ha_draft_fingerprint(const HaDraft *draft) {
  return optional_field(draft, FIELD_FINGERPRINT);
}

GDateTime *ha_draft_time(const HaDraft *draft) {
  return draft->time;
}
