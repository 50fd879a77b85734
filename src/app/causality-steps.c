#include "app/causality-steps.h"

struct _HaCausalitySteps {
  GObject parent_instance;
  HaStudy *study; /* owned */
};

static GType get_item_type(GListModel *model) {
  return GTK_TYPE_STRING_OBJECT;
}

static guint get_n_items(GListModel *model) {
  const HaStudy *study = ((HaCausalitySteps *)model)->study;
  return study ? study->causality->n_steps : 0;
}

static gpointer get_item(GListModel *model, guint position) {
  const HaStudy *study = ((HaCausalitySteps *)model)->study;
  if (position >= get_n_items(model))
    return NULL;
  g_autofree char *text = ha_causality_explain_step(study->graph, study->causality, position);
  return gtk_string_object_new(text);
}

static void init_list_model(GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(HaCausalitySteps, ha_causality_steps, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_list_model))

HaStudy *ha_causality_steps_get_study(HaCausalitySteps *self) {
  return self->study;
}

void ha_causality_steps_set_study(HaCausalitySteps *self, HaStudy *study) {
  guint removed = get_n_items(G_LIST_MODEL(self));
  ha_study_ref(study);
  g_clear_pointer(&self->study, ha_study_unref);
  self->study = study;
  g_list_model_items_changed(G_LIST_MODEL(self), 0, removed, get_n_items(G_LIST_MODEL(self)));
}

static void ha_causality_steps_finalize(GObject *object) {
  g_clear_pointer(&HA_CAUSALITY_STEPS(object)->study, ha_study_unref);
  G_OBJECT_CLASS(ha_causality_steps_parent_class)->finalize(object);
}

static void ha_causality_steps_class_init(HaCausalityStepsClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_causality_steps_finalize;
}

static void ha_causality_steps_init(HaCausalitySteps *self) {}
