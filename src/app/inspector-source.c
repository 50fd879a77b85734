/* The shape of a source or an input: a choice of the usual ones, its few values, and a preview. */
#include "app/inspector-private.h"

static const char *const shape_titles[] = {
    [HA_SHAPE_CONSTANT] = NC_("shape", "Constant"), [HA_SHAPE_STEP] = NC_("shape", "Step"),
    [HA_SHAPE_PULSE] = NC_("shape", "Pulse"),       [HA_SHAPE_SINE] = NC_("shape", "Sine"),
    [HA_SHAPE_RAMP] = NC_("shape", "Ramp"),         [HA_SHAPE_SQUARE] = NC_("shape", "Square wave"),
    [HA_SHAPE_TABLE] = NC_("shape", "Table"),       [HA_SHAPE_OTHER] = NC_("shape", "Formula"),
};

static const char *const part_titles[] = {
    [HA_WAVE_HEIGHT] = N_("Height"),
    [HA_WAVE_DELAY] = N_("Start time"),
    [HA_WAVE_WIDTH] = N_("Duration"),
    [HA_WAVE_PERIOD] = N_("Period"),
    [HA_WAVE_DUTY] = N_("Share of the period that it is on"),
    [HA_WAVE_FREQUENCY] = N_("Frequency in Hz"),
    [HA_WAVE_OMEGA] = N_("Angular frequency in rad/s"),
    [HA_WAVE_PHASE] = N_("Phase in rad"),
    [HA_WAVE_POINTS] = N_("Points: time, value, time, value…"),
    [HA_WAVE_OFFSET] = N_("Offset"),
};

const char *ha_source_key(const HaStatement *statement) {
  if (statement->kind != HA_STATEMENT_ELEMENT)
    return NULL;
  HaKind kind = statement->element;
  const char *key = kind == HA_KIND_SE ? "e" : kind == HA_KIND_SF ? "f" : NULL;
  return ha_statement_argument(statement, key) ? key : NULL;
}

/* Of the run; the language's default while its settings give none. */
static void find_span(const HaInspector *self, double *start, double *stop) {
  enum { DEFAULT_STOP = 10 };
  const HaStudy *study = ha_session_get_study(self->session);
  bool known = study && study->graph->settings.stop > study->graph->settings.start;
  *start = known ? study->graph->settings.start : 0;
  *stop = known ? study->graph->settings.stop : DEFAULT_STOP;
}

static HaWaveform read_wave(HaArena *arena, const HaStatement *statement) {
  const HaArgument *argument = ha_statement_argument(statement, ha_source_key(statement));
  return ha_waveform_read(arena, argument ? argument->text : "");
}

static void choose_shape(HaInspector *self, const HaFormCommand *command, guint choice) {
  const HaStatement *statement = ha_document_get(self->document, command->id);
  if (!statement || choice >= HA_SHAPE_OTHER)
    return;
  g_autoptr(HaArena) arena = ha_arena_new();
  HaWaveform wave = read_wave(arena, statement);
  /* A signal's name has no t in it, and is no constant all the same. */
  if (command->number == HA_SHAPE_OTHER && choice == HA_SHAPE_CONSTANT)
    wave = (HaWaveform){.shape = HA_SHAPE_OTHER};
  double start, stop;
  find_span(self, &start, &stop);
  wave = ha_waveform_reshape(arena, &wave, choice, start, stop);
  ha_edit_begin(self->document, C_("edit", "Change Shape"), 0);
  ha_edit_set_argument(self->document, command->id, ha_source_key(statement),
                       ha_waveform_write(arena, &wave), NULL);
  ha_edit_end(self->document);
  ha_session_edited(self->session);
}

static void add_shape_choice(HaInspector *self, HaId id, HaWaveShape shape) {
  const char *items[G_N_ELEMENTS(shape_titles) + 1] = {NULL};
  for (HaWaveShape item = 0; item < HA_SHAPE_OTHER || item == shape; item++)
    items[item] = g_dpgettext2(GETTEXT_PACKAGE, "shape", shape_titles[item]);
  ha_form_choice(self->form, _("Shape"), NULL, items, shape,
                 (HaFormCommand){choose_shape, id, shape});
}

static const char *title_of_part(HaWaveShape shape, HaWavePart part) {
  if (part == HA_WAVE_HEIGHT && shape == HA_SHAPE_SINE)
    return _("Amplitude");
  return part == HA_WAVE_HEIGHT && shape == HA_SHAPE_RAMP ? _("Slope") : _(part_titles[part]);
}

void ha_inspector_describe_source(HaInspector *self, const HaStatement *statement) {
  const char *key = ha_source_key(statement);
  g_autoptr(HaArena) arena = ha_arena_new();
  g_autoptr(HaProbe) probe =
      ha_probe_new(self->document, statement, ha_statement_argument(statement, key));
  HaWaveform wave = read_wave(arena, statement);
  if (wave.shape == HA_SHAPE_CONSTANT && !(probe && ha_probe_is_constant(probe)))
    wave.shape = HA_SHAPE_OTHER;
  bool has_parts = wave.shape != HA_SHAPE_CONSTANT && wave.shape != HA_SHAPE_OTHER;
  ha_form_group(self->form, "shape");
  add_shape_choice(self, statement->id, wave.shape);
  /* It keeps its room while a part is half typed. */
  if (has_parts || (probe && wave.shape == HA_SHAPE_OTHER)) {
    double start, stop;
    find_span(self, &start, &stop);
    ha_preview_show(ha_form_preview(self->form), probe, start, stop);
  }
  for (HaWavePart part = 0; has_parts && part < HA_N_WAVE_PARTS; part++)
    if (wave.parts[part])
      ha_form_field(self->form, (HaSlot){HA_SLOT_WAVE, statement->id, key, part},
                    (HaFieldLabels){.title = title_of_part(wave.shape, part)});
}
