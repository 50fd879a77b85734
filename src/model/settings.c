/* What the model says about its run: the title, `simulate` and `plot`. */
#include "base/i18n.h"
#include "expr/walk.h"
#include "model/builder.h"
#include "model/most.h"

#include <math.h>

static const HaSettings defaults = {.stop = 10, .points = 1001, .rtol = 1e-6};

typedef struct {
  HaBuilder *builder;
  HaContext context;
  bool faulty;
} Reader;

static const HaArgument *argument_of(const Reader *reader, const char *key) {
  return ha_statement_argument(reader->context.site.statement, key);
}

/* Says whether the setting was given as a number. */
static bool read_number(Reader *reader, const char *key, bool is_time, double *value) {
  const HaArgument *argument = argument_of(reader, key);
  if (!argument || g_str_equal(argument->text, "auto"))
    return false;
  HaBuilder *builder = reader->builder;
  const HaExpr *expr = ha_builder_lower_constant(builder, &reader->context, argument);
  reader->faulty |= !expr;
  if (!expr)
    return false;
  if (is_time)
    ha_builder_note(builder,
                    (HaReading){reader->context, argument->value, .symbol = builder->graph->time});
  *value = ha_expr_evaluate(expr, builder->graph->values);
  return true;
}

static void refuse(Reader *reader, const char *key, const char *message) {
  const HaArgument *argument = argument_of(reader, key);
  ha_context_error(reader->builder, &reader->context, argument ? argument->start : 0, "%s",
                   message);
}

static void read_positive(Reader *reader, const char *key, bool is_time, double *setting) {
  double value;
  if (!read_number(reader, key, is_time, &value))
    return;
  if (value > 0) {
    *setting = value;
    return;
  }
  g_autofree char *message =
      g_strdup_printf(_("“%s” must be above zero. Leave it out to have it chosen for you."), key);
  refuse(reader, key, message);
}

static void read_span(Reader *reader, HaSettings *settings) {
  double start = settings->start;
  double stop = settings->stop;
  read_number(reader, "start", true, &start);
  read_number(reader, "stop", true, &stop);
  if (stop > start && isfinite(stop - start)) {
    settings->start = start;
    settings->stop = stop;
  } else if (!reader->faulty) {
    refuse(reader, "stop",
           _("The run must stop after it starts. Make “stop” larger than “start”."));
  }
}

static void read_points(Reader *reader, HaSettings *settings) {
  double points;
  if (!read_number(reader, "points", false, &points))
    return;
  if (points == floor(points) && points >= 0 && points <= HA_MOST_POINTS)
    settings->points = (gint64)points;
  else
    refuse(reader, "points",
           _("“points” must be a whole number from 1 to 1e12, or 0 for a row at each step."));
}

static void read_word(const Reader *reader, const char *key, const char **setting) {
  const HaArgument *argument = argument_of(reader, key);
  if (argument) {
    bool quoted = argument->value && argument->value->kind == HA_SYNTAX_STRING;
    g_autoptr(GString) word = g_string_new(quoted ? argument->value->text : argument->text);
    g_string_replace(word, "−", "-", 0);
    *setting = g_intern_string(word->str);
  }
}

static void read_initial(Reader *reader, HaSettings *settings) {
  const char *word = "given";
  read_word(reader, "initial", &word);
  settings->steady = g_str_equal(word, "steady");
  if (!settings->steady && !g_str_equal(word, "given"))
    refuse(reader, "initial",
           _("“initial” must be “steady”, to start from the steady state, or “given”, to start "
             "from the start values."));
}

static void read_coupling(Reader *reader, HaSettings *settings) {
  const char *coupling = "gauss-seidel", *loops = "iterate";
  read_word(reader, "coupling", &coupling);
  read_word(reader, "loops", &loops);
  settings->jacobi = g_str_equal(coupling, "jacobi");
  settings->delays_loops = g_str_equal(loops, "delay");
  if (!settings->jacobi && !g_str_equal(coupling, "gauss-seidel"))
    refuse(reader, "coupling", _("“coupling” must be “gauss-seidel” or “jacobi”."));
  if (!settings->delays_loops && !g_str_equal(loops, "iterate"))
    refuse(reader, "loops", _("“loops” must be “iterate” or “delay”."));
}

static void read_simulate(HaBuilder *builder, HaSite site) {
  static const char *const keys[] = {"start",   "stop",     "points",     "method",   "rtol",
                                     "atol",    "step",     "controller", "min_step", "max_step",
                                     "initial", "coupling", "loops",      NULL};
  HaSettings *settings = &builder->graph->settings;
  Reader reader = {builder, {site, NULL, .path = "simulate"}, false};
  ha_builder_check_repeats(builder, site, "simulate");
  for (guint i = 0; i < site.statement->n_arguments; i++) {
    const HaArgument *argument = &site.statement->arguments[i];
    if (!argument->key || !g_strv_contains(keys, argument->key))
      ha_builder_refuse_argument(builder, site, argument, "simulate", keys);
  }
  read_span(&reader, settings);
  read_points(&reader, settings);
  read_initial(&reader, settings);
  read_coupling(&reader, settings);
  read_word(&reader, "method", &settings->method);
  read_word(&reader, "controller", &settings->controller);
  read_positive(&reader, "rtol", false, &settings->rtol);
  read_positive(&reader, "atol", false, &settings->atol);
  read_positive(&reader, "step", true, &settings->step);
  read_positive(&reader, "min_step", true, &settings->min_step);
  read_positive(&reader, "max_step", true, &settings->max_step);
  if (settings->rtol >= 1)
    refuse(&reader, "rtol",
           _("“rtol” is the error allowed as a share of each value, so it must be "
             "below 1. Try 1e-6."));
  if (settings->max_step > 0 && settings->min_step > settings->max_step)
    refuse(&reader, "min_step",
           _("“min_step” is larger than “max_step”. Swap them, or leave one out."));
}

void ha_builder_read_settings(HaBuilder *builder) {
  HaGraph *graph = builder->graph;
  graph->settings = defaults;
  graph->settings.method = g_intern_static_string("auto");
  for (guint i = 0; i < ha_document_n_statements(builder->document); i++) {
    HaSite site = {builder->scopes->pdata[0], ha_document_statement(builder->document, i)};
    if (site.statement->scope != HA_NO_ID || site.statement->faulty)
      continue;
    if (site.statement->kind == HA_STATEMENT_TITLE && site.statement->description)
      graph->title = ha_arena_strdup(builder->arena, site.statement->description);
    if (site.statement->kind != HA_STATEMENT_SIMULATE)
      continue;
    if (graph->settings.position.line) {
      ha_builder_error(
          builder, site, 0, NULL,
          _("The run is already set on line %d. Put all its settings in one “simulate”."),
          graph->settings.position.line);
      continue;
    }
    graph->settings.position = ha_document_position(builder->document, site.statement, 0);
    read_simulate(builder, site);
  }
}

static void offer_removal(HaSite site, HaDiagnostic *diagnostic, guint index) {
  const HaStatement *statement = site.statement;
  const HaArgument *arguments = statement->arguments;
  guint start = arguments[index].start;
  guint end = arguments[index].end;
  if (index > 0) {
    start = arguments[index - 1].end;
  } else if (statement->n_arguments > 1 && !arguments[1].key) {
    end = arguments[1].start;
  } else {
    start = 0;
    end = arguments[statement->n_arguments - 1].end;
  }
  ha_site_offer_text(site, diagnostic, _("Remove from the Plot"), start, end - start, "");
}

/* The name of what is plotted, or NULL if that is no variable. */
static const char *read_plotted(HaBuilder *builder, HaSite site, guint index) {
  const HaArgument *argument = &site.statement->arguments[index];
  const char *name = argument->value->text;
  HaVariable variable;
  const HaEntity *owner;
  if (ha_graph_find_variable(builder->graph, name, &variable))
    return ha_arena_strdup(builder->arena, name);
  if (ha_graph_look_up(builder->graph, name, &variable, &owner) == HA_LOOKUP_PENDING ||
      ha_builder_is_unread(builder, name))
    return NULL;
  g_autofree char *nearest = NULL;
  g_autofree char *reason =
      ha_graph_explain_name(builder->graph, "", name, ha_builder_may_search(builder), &nearest);
  HaDiagnostic *diagnostic =
      ha_builder_error(builder, site, argument->text_start, NULL, "%s", reason);
  ha_site_suggest(site, diagnostic, argument->text_start, name, nearest,
                  _("Plot another, or remove it from the plot."));
  if (!nearest)
    offer_removal(site, diagnostic, index);
  return NULL;
}

static void read_plot_options(HaBuilder *builder, HaSite site, HaPlot *plot) {
  const HaStatement *statement = site.statement;
  const HaArgument *against = ha_statement_argument(statement, "against");
  const HaArgument *log = ha_statement_argument(statement, "log");
  if (against)
    plot->against = read_plotted(builder, site, against - statement->arguments);
  plot->log_y = log && strchr(log->text, 'y');
  plot->log_x = log && strchr(log->text, 'x') && (plot->against || !against);
  if (plot->log_x && !against && builder->graph->settings.start < 0)
    ha_builder_report(builder, HA_SEVERITY_WARNING, site, log->start, NULL, "%s",
                      _("The time axis stays linear, since the run starts before 0. Start it at 0 "
                        "or later for a logarithmic one."));
  ha_builder_read_measured(builder, site, plot);
}

void ha_builder_read_plots(HaBuilder *builder) {
  g_autoptr(GArray) plots = g_array_new(FALSE, FALSE, sizeof(HaPlot));
  for (guint i = 0; i < ha_document_n_statements(builder->document); i++) {
    HaSite site = {builder->scopes->pdata[0], ha_document_statement(builder->document, i)};
    const HaStatement *statement = site.statement;
    if (statement->kind != HA_STATEMENT_PLOT || statement->scope != HA_NO_ID || statement->faulty)
      continue;
    const char **names = ha_arena_array(builder->arena, const char *, statement->n_arguments + 1);
    HaPlot plot = {.id = statement->id, .names = names};
    for (guint k = 0; k < statement->n_arguments && !statement->arguments[k].key; k++) {
      names[plot.n_names] = read_plotted(builder, site, k);
      plot.n_names += names[plot.n_names] != NULL;
    }
    read_plot_options(builder, site, &plot);
    g_array_append_val(plots, plot);
  }
  builder->graph->n_plots = plots->len;
  builder->graph->plots = ha_arena_copy(builder->arena, plots->data, plots->len * sizeof(HaPlot));
}
