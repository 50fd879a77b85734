/* The components that a document may use: its own, which hide those of the files it names in
 * `use`, which hide the built-in ones. */
#pragma once

#include "model/document.h"

typedef enum {
  HA_COMPONENT_OWN,
  HA_COMPONENT_USED,
  HA_COMPONENT_BUILT_IN,
  HA_COMPONENT_PERSONAL,
} HaComponentSource;

typedef struct {
  const char *name;
  const HaStatement *statement;
  bool bonded; /* inside the component; until then its direction is open */
  bool inward; /* the half-arrow points into the component */
} HaComponentPort;

typedef struct {
  const char *name;
  const HaArgument *argument; /* its text and value are the default, if it has one */
  const char *description;    /* may be NULL */
} HaComponentParameter;

typedef struct {
  const char *name;
  const char *description; /* may be NULL */
  HaComponentSource source;
  const char *file;  /* interned; NULL for the document's own */
  const char *group; /* the title of its file, as in Electrical; may be NULL */
  const HaDocument *document;
  const HaStatement *statement;
  guint n_parameters, n_ports, n_body; /* all in the file's order */
  const HaComponentParameter *parameters;
  const HaComponentPort *ports;
  const HaStatement *const *body;
} HaComponent;

/* Points into the document, so it holds until the next edit. */
typedef struct HaLibrary HaLibrary;

/* Reads the used files, and reports their faults to `diagnostics` unless that is NULL. */
HaLibrary *ha_library_new(const HaDocument *document, HaDiagnostics *diagnostics);
void ha_library_free(HaLibrary *library);
/* False if a used file could not be read. */
bool ha_library_is_complete(const HaLibrary *library);

/* Of const HaComponent *: own, then used, then built-in, without the hidden ones. */
GPtrArray *ha_library_list(const HaLibrary *library);
/* The user's saved components, read afresh and in the order of their names. No model can use one
 * by name, so that its file stays whole elsewhere: ha_edit_adopt_personal() copies one in. */
GPtrArray *ha_library_list_personal(HaLibrary *library);
char *ha_library_personal_folder(void);
/* NULL if there is none. */
const HaComponent *ha_library_find(const HaLibrary *library, const char *name);
/* The same, as seen from the body of `user`, which may lie in another file. */
const HaComponent *ha_library_find_from(const HaLibrary *library, const HaComponent *user,
                                        const char *name);

/* One of its descriptions, or its group, as it is shown: the built-in ones are translated. */
const char *ha_component_translate(const HaComponent *component, const char *text);

/* The port that a bond to or from a bare instance name means: the only one, or the only one that
 * points that way. NULL if the port must be named. */
const HaComponentPort *ha_component_default_port(const HaComponent *component, bool inward);

/* The path of an existing file that a document names, in `use` or in data(). */
char *ha_library_locate(const HaDocument *document, const char *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaLibrary, ha_library_free)
