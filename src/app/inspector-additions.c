/* What the “+” buttons of the model's page add. */
#include "app/inspector-private.h"

#include "app/model-chooser.h"
#include "app/model-path.h"
#include "expr/lexer.h"
#include "model/law.h"

typedef struct Addition Addition;
struct Addition {
  HaDeclarationList list;
  bool only_in_components;
  const char *title;
  void (*add)(HaInspector *self, const Addition *addition);
  const char *keyword, *stem, *rest; /* of a declaration */
};

static HaId add_text(HaInspector *self, const char *text) {
  g_autoptr(GError) error = NULL;
  HaId id = ha_edit_add_statement(self->document, self->subject.scope, text, &error);
  if (id)
    ha_session_edited(self->session);
  else
    ha_session_say(self->session, error->message);
  return id;
}

static void add_and_edit(HaInspector *self, const char *text) {
  HaId id = add_text(self, text);
  if (!id)
    return;
  if (ha_document_get(self->document, id)->kind == HA_STATEMENT_COMPONENT)
    ha_session_enter(self->session, id, NULL);
  else
    ha_session_select(self->session, &id, 1);
  ha_inspector_edit_name(self);
}

static void add_declaration(HaInspector *self, const Addition *addition) {
  g_autofree char *name = ha_edit_free_name(self->document, self->subject.scope, addition->stem);
  g_autofree char *text = g_strconcat(addition->keyword, " ", name, addition->rest, NULL);
  add_and_edit(self, text);
}

static void add_parameter(HaInspector *self, const Addition *addition) {
  HaId scope = self->subject.scope;
  if (!scope) {
    add_declaration(self, addition);
    return;
  }
  g_autofree char *name = ha_edit_free_name(self->document, scope, addition->stem);
  g_autoptr(GError) error = NULL;
  ha_edit_begin(self->document, C_("edit", "Add"), 0);
  bool done = ha_edit_set_argument(self->document, scope, name, "1", &error);
  ha_edit_end(self->document);
  if (!done) {
    ha_session_say(self->session, error->message);
    return;
  }
  ha_session_edited(self->session);
  self->wanted_parameter = ha_document_get(self->document, scope)->n_arguments;
  ha_inspector_edit_name(self);
}

/* The latest unknown in the scope, or with `any_state` also integrator or store, as an example. */
static char *find_variable(const HaInspector *self, bool any_state) {
  for (guint i = ha_document_n_statements(self->document); i--;) {
    const HaStatement *statement = ha_document_statement(self->document, i);
    HaLaw law;
    if (statement->scope != self->subject.scope)
      continue;
    if (statement->kind == HA_STATEMENT_VAR || (any_state && statement->kind == HA_STATEMENT_STATE))
      return g_strdup(statement->name);
    if (any_state && ha_law_read(statement, &law) && ha_kind_is_store(law.kind)) {
      g_autofree char *stored = ha_law_variable(&law, 0, law.ports[0].letters[1]);
      return g_strjoin(".", statement->name, stored, NULL);
    }
  }
  return NULL;
}

static void add_equation(HaInspector *self, const Addition *addition) {
  g_autofree char *unknown = find_variable(self, false);
  g_autofree char *text = unknown ? g_strdup_printf("equation der(%s) = -%s", unknown, unknown)
                                  : g_strdup("equation 0 = 0");
  add_and_edit(self, text);
}

static void add_event(HaInspector *self, const Addition *addition) {
  g_autofree char *state = find_variable(self, true);
  g_autofree char *text = g_strdup_printf("when t > 1 then %s = 0", state ? state : "x");
  add_and_edit(self, text);
}

static bool is_used(const HaDocument *document, const char *path) {
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    if (statement->kind == HA_STATEMENT_USE && g_str_equal(statement->description, path))
      return true;
  }
  return false;
}

static void use_chosen_file(HaInspector *self, int response) {
  g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
  g_autofree char *path = file ? ha_path_to_write(self->document, file) : NULL;
  if (!path || is_used(self->document, path))
    return;
  g_autofree char *quoted = ha_text_quote(path);
  g_autofree char *text = g_strconcat("use ", quoted, NULL);
  add_text(self, text);
}

static void choose_file(HaInspector *self, const Addition *addition) {
  if (self->chooser)
    return;
  self->chooser = ha_model_chooser_new(
      GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), _("Use Components From a File"),
      GTK_FILE_CHOOSER_ACTION_OPEN, ha_document_path(self->document));
  g_signal_connect_object(self->chooser, "response", G_CALLBACK(use_chosen_file), self,
                          G_CONNECT_SWAPPED);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static const Addition additions[] = {
    {HA_LIST_PARAMETERS, false, N_("_Parameter"), add_parameter, "param", "k", " = 1"},
    {HA_LIST_PARAMETERS, true, N_("Inner _Constant"), add_declaration, "param", "c", " = 1"},
    {HA_LIST_PORTS, true, N_("_Port"), add_declaration, "port", "port", ""},
    {HA_LIST_SIGNALS, false, N_("_Signal"), add_declaration, "signal", "s", " = 0"},
    {HA_LIST_SIGNALS, false, N_("_Input"), add_declaration, "input", "u", " = 1"},
    {HA_LIST_SIGNALS, false, N_("_Output"), add_declaration, "output", "y", " = 0"},
    {HA_LIST_SIGNALS, false, N_("I_ntegrator"), add_declaration, "state", "z", "(der = 0)"},
    {HA_LIST_EQUATIONS, false, N_("_Unknown"), add_declaration, "var", "x", ""},
    {HA_LIST_EQUATIONS, false, N_("_Equation"), .add = add_equation},
    {HA_LIST_EQUATIONS, false, N_("E_vent"), .add = add_event},
    {HA_LIST_COMPONENTS, false, N_("_New Component"), add_declaration, "component", "Part", ""},
    {HA_LIST_COMPONENTS, false, N_("_Use a File…"), .add = choose_file},
};

static bool is_offered(const HaInspector *self, const Addition *addition, HaDeclarationList list) {
  return addition->list == list && (self->subject.scope || !addition->only_in_components);
}

static void add_chosen(HaInspector *self, const HaFormCommand *command, guint choice) {
  for (const Addition *addition = additions; addition < additions + G_N_ELEMENTS(additions);
       addition++)
    if (is_offered(self, addition, command->number) && choice-- == 0) {
      addition->add(self, addition);
      return;
    }
}

void ha_inspector_begin_list(HaInspector *self, HaDeclarationList list, const char *title) {
  const char *items[G_N_ELEMENTS(additions) + 1] = {NULL};
  for (guint i = 0, count = 0; i < G_N_ELEMENTS(additions); i++)
    if (is_offered(self, &additions[i], list))
      items[count++] = _(additions[i].title);
  ha_form_titled_group(self->form, title, items, (HaFormCommand){add_chosen, HA_NO_ID, list});
}
