#include "model/library.h"

#include "base/i18n.h"
#include "library-resources.h"

#define RESOURCE_FOLDER "/org/halfarrow/Halfarrow/library/"

enum { MOST_USED_FILES = 1000 };

/* One file's components. */
typedef struct {
  const HaDocument *document;
  HaComponentSource source;
  const char *file;
  GPtrArray *components;
  GHashTable *own;  /* name → component */
  GHashTable *used; /* the same, for those of the files that it uses */
  const char *title;
} Shelf;

struct HaLibrary {
  HaArena *arena;
  GPtrArray *shelves;      /* the first is the document's own */
  GPtrArray *documents;    /* those that were read here */
  GHashTable *by_document; /* → shelf */
  GHashTable *by_path;     /* canonical → shelf */
  bool incomplete;
  HaDiagnostics *diagnostics;
};

static void free_shelf(gpointer data) {
  Shelf *shelf = data;
  g_ptr_array_unref(shelf->components);
  g_hash_table_unref(shelf->own);
  g_hash_table_unref(shelf->used);
  g_free(shelf);
}

static HaLibrary *new_library(void) {
  HaLibrary *library = g_new0(HaLibrary, 1);
  library->arena = ha_arena_new();
  library->shelves = g_ptr_array_new_with_free_func(free_shelf);
  library->documents = g_ptr_array_new_with_free_func((GDestroyNotify)ha_document_free);
  library->by_document = g_hash_table_new(NULL, NULL);
  library->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  library->diagnostics = ha_diagnostics_new();
  return library;
}

void ha_library_free(HaLibrary *library) {
  g_ptr_array_unref(library->shelves);
  g_ptr_array_unref(library->documents);
  g_hash_table_unref(library->by_document);
  g_hash_table_unref(library->by_path);
  g_ptr_array_unref(library->diagnostics);
  ha_arena_free(library->arena);
  g_free(library);
}

static void report(HaLibrary *library, const Shelf *shelf, const HaStatement *statement,
                   const char *message) {
  HaPosition position = ha_document_position(shelf->document, statement, statement->name_start);
  position.file = shelf->file;
  HaDiagnostic *diagnostic =
      ha_diagnostics_add(library->diagnostics, HA_SEVERITY_ERROR, position, "%s", message);
  ha_diagnostic_concern(diagnostic, NULL, shelf->file ? HA_NO_ID : statement->id);
}

static void read_parameters(HaArena *arena, HaComponent *component) {
  const HaStatement *statement = component->statement;
  HaComponentParameter *parameters =
      ha_arena_array(arena, HaComponentParameter, statement->n_arguments);
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    if (argument->key)
      parameters[component->n_parameters++] =
          (HaComponentParameter){argument->key, argument, argument->description};
  }
  component->parameters = parameters;
}

static void orient_port(GHashTable *ports, const HaBondEnd *end, bool inward) {
  HaComponentPort *port = g_hash_table_lookup(ports, end->name);
  if (port && !port->bonded) {
    port->bonded = true;
    port->inward = inward;
  }
}

static void read_ports(HaArena *arena, HaComponent *component) {
  guint count = 0;
  for (guint i = 0; i < component->n_body; i++)
    count += component->body[i]->kind == HA_STATEMENT_PORT;
  HaComponentPort *ports = ha_arena_array(arena, HaComponentPort, count);
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < component->n_body; i++) {
    const HaStatement *statement = component->body[i];
    if (statement->kind != HA_STATEMENT_PORT || !statement->name ||
        g_hash_table_contains(by_name, statement->name))
      continue;
    HaComponentPort *port = &ports[component->n_ports++];
    *port = (HaComponentPort){.name = statement->name, .statement = statement};
    g_hash_table_insert(by_name, (gpointer)port->name, port);
  }
  for (guint i = 0; i < component->n_body; i++)
    for (guint k = 0; k < component->body[i]->n_bonds; k++) {
      orient_port(by_name, &component->body[i]->bonds[k].from, true);
      orient_port(by_name, &component->body[i]->bonds[k].to, false);
    }
  component->ports = ports;
}

static void add_component(HaLibrary *library, Shelf *shelf, const HaStatement *statement,
                          const GPtrArray *body) {
  if (g_hash_table_contains(shelf->own, statement->name)) {
    g_autofree char *message = g_strdup_printf(
        _("There are two components called “%s”. Rename one of them."), statement->name);
    report(library, shelf, statement, message);
    return;
  }
  HaComponent *component = ha_arena_array(library->arena, HaComponent, 1);
  *component = (HaComponent){
      .name = statement->name,
      .description = statement->description,
      .source = shelf->source,
      .file = shelf->file,
      .group = shelf->title,
      .document = shelf->document,
      .statement = statement,
      .n_body = body->len,
      .body = ha_arena_copy(library->arena, body->pdata, body->len * sizeof(gpointer)),
  };
  read_parameters(library->arena, component);
  read_ports(library->arena, component);
  g_ptr_array_add(shelf->components, component);
  g_hash_table_insert(shelf->own, (gpointer)component->name, component);
}

static void read_components(HaLibrary *library, Shelf *shelf) {
  g_autoptr(GPtrArray) heads = g_ptr_array_new();
  g_autoptr(GHashTable) bodies =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < ha_document_n_statements(shelf->document); i++) {
    const HaStatement *statement = ha_document_statement(shelf->document, i);
    if (statement->scope != HA_NO_ID)
      g_ptr_array_add(g_hash_table_lookup(bodies, GUINT_TO_POINTER(statement->scope)),
                      (gpointer)statement);
    if (statement->kind == HA_STATEMENT_TITLE) {
      shelf->title = statement->description;
    } else if (statement->kind == HA_STATEMENT_COMPONENT) {
      g_ptr_array_add(heads, (gpointer)statement);
      g_hash_table_insert(bodies, GUINT_TO_POINTER(statement->id), g_ptr_array_new());
    }
  }
  for (guint i = 0; i < heads->len; i++) {
    const HaStatement *head = heads->pdata[i];
    add_component(library, shelf, head, g_hash_table_lookup(bodies, GUINT_TO_POINTER(head->id)));
  }
}

static Shelf *add_shelf(HaLibrary *library, const HaDocument *document, HaComponentSource source,
                        const char *file) {
  Shelf *shelf = g_new(Shelf, 1);
  *shelf = (Shelf){document,
                   source,
                   g_intern_string(file),
                   g_ptr_array_new(),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   NULL};
  g_ptr_array_add(library->shelves, shelf);
  g_hash_table_insert(library->by_document, (gpointer)document, shelf);
  read_components(library, shelf);
  return shelf;
}

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static gpointer read_built_in(gpointer unused) {
  HaLibrary *library = new_library();
  GResource *resource = ha_library_get_resource();
  g_auto(GStrv) names = g_resource_enumerate_children(resource, RESOURCE_FOLDER, 0, NULL);
  qsort(names, g_strv_length(names), sizeof *names, compare_strings);
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat(RESOURCE_FOLDER, *name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(resource, path, 0, NULL);
    HaDocument *document =
        ha_document_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
    g_ptr_array_add(library->documents, document);
    add_shelf(library, document, HA_COMPONENT_BUILT_IN, *name);
  }
  return library;
}

static const HaLibrary *built_in(void) {
  static GOnce once = G_ONCE_INIT;
  return g_once(&once, read_built_in, NULL);
}

static void report_faults_of_file(HaLibrary *library, const Shelf *shelf) {
  guint first = library->diagnostics->len;
  ha_document_report(shelf->document, library->diagnostics);
  for (guint i = first; i < library->diagnostics->len; i++) {
    HaDiagnostic *diagnostic = library->diagnostics->pdata[i];
    diagnostic->position.file = shelf->file;
    /* Ids of another file would point at the wrong statements here. */
    g_array_set_size(diagnostic->ids, 0);
    ha_diagnostic_offer(diagnostic, HA_FIX_NONE, HA_NO_ID, NULL, NULL, NULL);
  }
}

static const Shelf *open_shelf(HaLibrary *library, const char *path, GError **error) {
  g_autofree char *canonical = g_canonicalize_filename(path, NULL);
  Shelf *shelf = g_hash_table_lookup(library->by_path, canonical);
  if (shelf)
    return shelf;
  if (library->shelves->len > MOST_USED_FILES) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_MFILE, _("A model may use at most %d files"),
                MOST_USED_FILES);
    return NULL;
  }
  HaDocument *document = ha_document_load(path, error);
  if (!document)
    return NULL;
  g_ptr_array_add(library->documents, document);
  shelf = add_shelf(library, document, HA_COMPONENT_USED, path);
  g_hash_table_insert(library->by_path, g_steal_pointer(&canonical), shelf);
  report_faults_of_file(library, shelf);
  return shelf;
}

char *ha_library_locate(const HaDocument *document, const char *file, GError **error) {
  const char *beside = ha_document_path(document);
  if (!beside && !g_path_is_absolute(file)) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
                _("“%s” is looked for beside the model, so save the model first."), file);
    return NULL;
  }
  g_autofree char *folder = g_path_is_absolute(file) ? NULL : g_path_get_dirname(beside);
  g_autofree char *path =
      folder && !g_str_equal(folder, ".") ? g_build_filename(folder, file, NULL) : g_strdup(file);
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer(&path);
  g_autofree char *shown = g_filename_display_name(path);
  g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
              _("There is no file “%s”. Put it beside the model, or correct its name."), shown);
  return NULL;
}

static void follow_use(HaLibrary *library, Shelf *shelf, const HaStatement *use) {
  g_autoptr(GError) error = NULL;
  g_autofree char *path = ha_library_locate(shelf->document, use->description, &error);
  const Shelf *other = path ? open_shelf(library, path, &error) : NULL;
  if (!other) {
    g_assert(error);
    report(library, shelf, use, error->message);
    library->incomplete = true;
    return;
  }
  for (guint i = 0; i < other->components->len; i++) {
    const HaComponent *component = other->components->pdata[i];
    if (g_hash_table_contains(shelf->own, component->name))
      continue;
    const HaComponent *rival = g_hash_table_lookup(shelf->used, component->name);
    if (rival && rival != component) {
      g_autofree char *message =
          g_strdup_printf(_("Both “%s” and “%s” have a component called “%s”. Rename one of them."),
                          rival->file, component->file, component->name);
      report(library, shelf, use, message);
    }
    g_hash_table_insert(shelf->used, (gpointer)component->name, (gpointer)component);
  }
}

HaLibrary *ha_library_new(const HaDocument *document, HaDiagnostics *diagnostics) {
  HaLibrary *library = new_library();
  Shelf *own = add_shelf(library, document, HA_COMPONENT_OWN, NULL);
  if (ha_document_path(document))
    g_hash_table_insert(library->by_path, g_canonicalize_filename(ha_document_path(document), NULL),
                        own);
  for (guint i = 0; i < library->shelves->len; i++) {
    Shelf *shelf = library->shelves->pdata[i];
    for (guint k = 0; k < ha_document_n_statements(shelf->document); k++) {
      const HaStatement *statement = ha_document_statement(shelf->document, k);
      if (statement->kind == HA_STATEMENT_USE && statement->description)
        follow_use(library, shelf, statement);
    }
  }
  if (diagnostics)
    ha_diagnostics_add_copies(diagnostics, library->diagnostics);
  return library;
}

bool ha_library_is_complete(const HaLibrary *library) {
  return !library->incomplete;
}

const HaComponent *ha_library_find_from(const HaLibrary *library, const HaComponent *user,
                                        const char *name) {
  const Shelf *shelf =
      user ? g_hash_table_lookup(library->by_document, user->document) : library->shelves->pdata[0];
  const HaComponent *found = shelf ? g_hash_table_lookup(shelf->own, name) : NULL;
  if (shelf && !found)
    found = g_hash_table_lookup(shelf->used, name);
  for (guint i = 0; !found && i < built_in()->shelves->len; i++)
    found = g_hash_table_lookup(((const Shelf *)built_in()->shelves->pdata[i])->own, name);
  return found;
}

const HaComponent *ha_library_find(const HaLibrary *library, const char *name) {
  return ha_library_find_from(library, NULL, name);
}

static void list_visible(const HaLibrary *library, const GPtrArray *shelves, GPtrArray *list) {
  for (guint i = 0; i < shelves->len; i++) {
    const Shelf *shelf = shelves->pdata[i];
    for (guint k = 0; k < shelf->components->len; k++) {
      HaComponent *component = shelf->components->pdata[k];
      if (ha_library_find(library, component->name) == component)
        g_ptr_array_add(list, component);
    }
  }
}

GPtrArray *ha_library_list(const HaLibrary *library) {
  GPtrArray *list = g_ptr_array_new();
  list_visible(library, library->shelves, list);
  list_visible(library, built_in()->shelves, list);
  return list;
}

char *ha_library_personal_folder(void) {
  return g_build_filename(g_get_user_data_dir(), "halfarrow", "components", NULL);
}

/* A file offers the component that it is named after; any others are what that needs. */
static const HaComponent *read_personal(HaLibrary *library, const char *folder, const char *file) {
  g_autofree char *path = g_build_filename(folder, file, NULL);
  HaDocument *document =
      g_str_has_suffix(file, ".bgraph") && g_file_test(path, G_FILE_TEST_IS_REGULAR)
          ? ha_document_load(path, NULL)
          : NULL;
  if (!document)
    return NULL;
  g_ptr_array_add(library->documents, document);
  g_autofree char *name = g_strndup(file, strlen(file) - strlen(".bgraph"));
  return g_hash_table_lookup(add_shelf(library, document, HA_COMPONENT_PERSONAL, path)->own, name);
}

static int compare_components(gconstpointer a, gconstpointer b) {
  return g_utf8_collate((*(const HaComponent *const *)a)->name,
                        (*(const HaComponent *const *)b)->name);
}

GPtrArray *ha_library_list_personal(HaLibrary *library) {
  GPtrArray *list = g_ptr_array_new();
  g_autofree char *folder = ha_library_personal_folder();
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *file; files && (file = g_dir_read_name(files));) {
    const HaComponent *component = read_personal(library, folder, file);
    if (component)
      g_ptr_array_add(list, (gpointer)component);
  }
  g_ptr_array_sort(list, compare_components);
  return list;
}

const char *ha_component_translate(const HaComponent *component, const char *text) {
  return component->source == HA_COMPONENT_BUILT_IN && text && *text ? _(text) : text;
}

const HaComponentPort *ha_component_default_port(const HaComponent *component, bool inward) {
  if (component->n_ports == 1)
    return &component->ports[0];
  const HaComponentPort *found = NULL;
  for (guint i = 0; i < component->n_ports; i++) {
    const HaComponentPort *port = &component->ports[i];
    if (port->bonded && port->inward != inward)
      continue;
    if (found)
      return NULL;
    found = port;
  }
  return found;
}
