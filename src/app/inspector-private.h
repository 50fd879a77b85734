/* What the inspector's pages share. */
#pragma once

#include "app/inspector-form.h"
#include "base/i18n.h"
#include "model/edit.h"
#include "model/library.h"

/* What a page is about. */
typedef struct {
  HaId scope;
  HaId id; /* the one thing selected */
  guint n_selected;
  guint parameter; /* of the component `scope`, from 1 */
} HaSubject;

struct _HaInspector {
  AdwBin parent_instance;
  HaSession *session;   /* owned */
  HaDocument *document; /* the session's */
  HaForm *form;
  HaLibrary *library; /* read when needed, and again after each study */
  HaSubject subject;
  guint wanted_parameter;
  bool wants_main_field; /* to have the focus, once the page has been described again */
  guint rows_a_list;
  guint refresh_source;
  HaInspectorField *name_field, *main_field; /* on the page; may be NULL */
  GtkFileChooserNative *chooser;             /* owned */

  AdwWindowTitle *heading;
  GtkWidget *back_button, *delete_button;
  GtkScrolledWindow *scroller;
  GtkBox *page;
};

#define HA_ICON_DETAILS "go-next-symbolic"

bool ha_widget_holds_focus(GtkWidget *widget);
void ha_inspector_finish(HaInspector *self);
bool ha_inspector_shows_parameter(const HaInspector *self);
const HaLibrary *ha_inspector_library(HaInspector *self);
void ha_inspector_set_heading(HaInspector *self, const char *title, const char *subtitle);
/* Shows the page as it now should be, with the focus on its name, or else on its main field. */
void ha_inspector_edit_name(HaInspector *self);

/* Commands */
void ha_inspector_select(HaInspector *self, const HaFormCommand *command, guint choice);
void ha_inspector_open_parameter(HaInspector *self, const HaFormCommand *command, guint choice);
void ha_inspector_show_more(HaInspector *self, const HaFormCommand *command, guint choice);

/* Pages, and parts of them */
void ha_inspector_describe_model(HaInspector *self);
void ha_inspector_describe_parameter(HaInspector *self, const HaStatement *component,
                                     const HaArgument *parameter);
void ha_inspector_describe_statement(HaInspector *self, const HaStatement *statement);
void ha_inspector_describe_element(HaInspector *self, const HaStatement *statement);
void ha_inspector_describe_fmu(HaInspector *self, const HaStatement *statement);
void ha_inspector_describe_bond(HaInspector *self, const HaBondLine *bond);
void ha_inspector_describe_identity(HaInspector *self, const HaStatement *statement);
void ha_inspector_describe_source(HaInspector *self, const HaStatement *statement);
/* The key of a statement's value: NULL, unless it is a source written as Se u(e = 5). */
const char *ha_source_key(const HaStatement *statement);
/* What a statement is called in headings and menus. */
const char *ha_statement_kind_title(const HaStatement *statement);

/* From the latest study: an index into its graph, or HA_NONE. */
guint ha_inspector_find_element(const HaInspector *self, const HaStatement *statement);
guint ha_inspector_find_bond(const HaInspector *self, HaId id);
/* Adds to the present list what is wrong with a statement or bond. */
void ha_inspector_list_faults(HaInspector *self, HaId id);
/* Adds why an element, or else a bond, has the causality that it has. */
void ha_inspector_list_causality(HaInspector *self, HaId id, guint element, guint bond);

/* The "+" buttons of the model's page. */
typedef enum {
  HA_LIST_PARAMETERS,
  HA_LIST_PORTS,
  HA_LIST_SIGNALS,
  HA_LIST_EQUATIONS,
  HA_LIST_COMPONENTS,
} HaDeclarationList;

void ha_inspector_begin_list(HaInspector *self, HaDeclarationList list, const char *title);
