/* Reads the modelDescription.xml of FMI 2.0 or 3.0. */
#include "base/i18n.h"
#include "expr/lexer.h"
#include "expr/unit.h"
#include "model/fmu-reading.h"
#include "model/spelling.h"

#include <libxml/parser.h>
#include <math.h>

/* Each becomes a signal of the model, so an FMU with more shows only its outputs. */
enum { MOST_LOCALS = 5000, MOST_PORTS = 20000 };

typedef struct {
  HaFmuFile *file;
  HaArena *scratch;
  GHashTable *units, *types; /* their elements, by name */
  GArray *refs;              /* of every variable, in order */
  GArray *ports;
  GHashTable *outputs; /* version 2: by place from 1; version 3: by reference. Ports from 1. */
} Reader;

const char *ha_fmu_type_name(HaFmuType type) {
  static const char *const NAMES[] = {"Float64", "Float32", "Int8",  "UInt8",  "Int16",  "UInt16",
                                      "Int32",   "UInt32",  "Int64", "UInt64", "Boolean"};
  return NAMES[type];
}

static bool is_named(const xmlNode *node, const char *name) {
  return g_str_equal(node->name, name);
}

static xmlNode *first_child(xmlNode *node) {
  return node ? xmlFirstElementChild(node) : NULL;
}

static xmlNode *child_named(xmlNode *node, const char *name) {
  for (node = first_child(node); node && !is_named(node, name);)
    node = xmlNextElementSibling(node);
  return node;
}

static const char *text_in(HaArena *arena, const xmlNode *node, const char *name) {
  xmlChar *text = node ? xmlGetProp(node, (const xmlChar *)name) : NULL;
  const char *kept = text ? ha_arena_strdup(arena, (const char *)text) : NULL;
  xmlFree(text);
  return kept;
}

static const char *text_of(const Reader *it, const xmlNode *node, const char *name) {
  return text_in(it->scratch, node, name);
}

static double number_of(const Reader *it, const xmlNode *node, const char *name, double otherwise) {
  const char *text = text_of(it, node, name);
  if (text && (g_str_equal(text, "true") || g_str_equal(text, "false")))
    return *text == 't';
  char *end = NULL;
  double value = text ? g_ascii_strtod(text, &end) : otherwise;
  return text && end == text ? otherwise : value;
}

static guint32 ref_of(const Reader *it, const xmlNode *node, const char *name) {
  const char *text = text_of(it, node, name);
  return text ? (guint32)g_ascii_strtoull(text, NULL, 10) : G_MAXUINT32;
}

static GHashTable *index_children(const Reader *it, xmlNode *parent) {
  GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
  for (xmlNode *node = first_child(parent); node; node = xmlNextElementSibling(node)) {
    const char *name = text_of(it, node, "name");
    if (name)
      g_hash_table_insert(index, (gpointer)name, node);
  }
  return index;
}

/* The FMU's own definition holds. Without one, the name may still be that of a known unit. */
static void read_unit(const Reader *it, const char *name, HaFmuPort *port) {
  static const char *const BASES[HA_N_BASE_UNITS] = {"kg", "m", "s", "A", "K", "mol"};
  xmlNode *base = child_named(g_hash_table_lookup(it->units, name), "BaseUnit");
  HaUnit known = {0};
  bool is_known = ha_unit_parse(name, &known, NULL);
  HaDimension dimension = known.dimension;
  if (base) {
    for (guint i = 0; i < HA_N_BASE_UNITS; i++)
      dimension.exponents[i] = (float)CLAMP(number_of(it, base, BASES[i], 0), -99, 99);
    port->factor = number_of(it, base, "factor", 1);
    port->offset = number_of(it, base, "offset", 0);
  } else if (is_known) {
    port->offset = known.offset;
    known.offset = 0;
    port->factor = ha_unit_to_si(&known, 1);
  } else {
    return;
  }
  g_autofree char *derived = ha_dimension_to_text(dimension);
  bool is_si = is_known && port->factor == 1 && port->offset == 0 && ha_unit_is_si(&known) &&
               ha_dimension_equal(dimension, known.dimension);
  const char *unit = is_si                                                      ? name
                     : is_known && known.angular && g_str_equal(derived, "1/s") ? "rad/s"
                                                                                : derived;
  port->unit = g_str_equal(unit, "1") ? NULL : ha_arena_strdup(it->file->arena, unit);
}

static void read_scale(const Reader *it, const xmlNode *typed, HaFmuPort *port) {
  const char *type_name = text_of(it, typed, "declaredType");
  xmlNode *type = type_name ? g_hash_table_lookup(it->types, type_name) : NULL;
  if (it->file->version == 2)
    type = first_child(type);
  const char *unit = text_of(it, typed, "unit");
  unit = unit ? unit : text_of(it, type, "unit");
  port->factor = 1;
  if (unit && *unit)
    read_unit(it, unit, port);
  if (number_of(it, typed, "relativeQuantity", number_of(it, type, "relativeQuantity", 0)) == 1)
    port->offset = 0;
  port->start = number_of(it, typed, "start", NAN) * port->factor + port->offset;
}

static bool read_type(const Reader *it, const xmlNode *typed, HaFmuType *type) {
  const bool is_2 = it->file->version == 2;
  const char *name = is_named(typed, "Real")          ? "Float64"
                     : is_named(typed, "Integer")     ? "Int32"
                     : is_named(typed, "Enumeration") ? (is_2 ? "Int32" : "Int64")
                                                      : (const char *)typed->name;
  for (*type = 0; *type < HA_FMU_N_TYPES; ++*type)
    if (g_str_equal(name, ha_fmu_type_name(*type)))
      return !is_2 || *type == HA_FMU_FLOAT64 || *type == HA_FMU_INT32 || *type == HA_FMU_BOOLEAN;
  return false;
}

static bool read_kind(const Reader *it, const xmlNode *variable, HaFmuPortKind *kind) {
  static const char *const CAUSALITIES[] = {"input", "parameter", "output", "local"};
  const char *causality = text_of(it, variable, "causality");
  if (!causality || g_str_equal(causality, "calculatedParameter"))
    causality = "local";
  for (*kind = 0; *kind < G_N_ELEMENTS(CAUSALITIES); ++*kind)
    if (g_str_equal(causality, CAUSALITIES[*kind]))
      return true;
  return false;
}

/* Its words and dots stay: x[1] becomes x_1, and der(mass.p) becomes der_mass.p. */
static const char *make_name(HaArena *arena, const char *own) {
  g_auto(GStrv) parts = g_strsplit(*own ? own : "_", ".", -1);
  g_autoptr(GString) name = g_string_new(NULL);
  for (char **part = parts; *part; part++) {
    g_autoptr(GString) word = g_string_new(NULL);
    bool gap = false;
    for (const char *at = *part; *at; at = g_utf8_next_char(at)) {
      gunichar c = g_utf8_get_char(at);
      bool fits = c == '_' || ha_char_continues_name(c);
      if (fits)
        g_string_append_unichar(g_string_append(word, gap && word->len ? "_" : ""), c);
      gap = !fits;
    }
    g_string_append_printf(name, "%s%s%s", part == parts ? "" : ".",
                           ha_text_is_name(word->str) ? "" : "_", word->str);
  }
  return ha_arena_strdup(arena, name->str);
}

static void read_variable(Reader *it, xmlNode *variable) {
  xmlNode *typed = it->file->version == 2 ? first_child(variable) : variable;
  const char *name = text_of(it, variable, "name");
  HaFmuPort port = {.ref = ref_of(it, variable, "valueReference")};
  g_array_append_val(it->refs, port.ref);
  if (!name || !typed || !read_type(it, typed, &port.type) ||
      !read_kind(it, variable, &port.kind) || child_named(variable, "Dimension") ||
      text_of(it, variable, "clocks"))
    return;
  port.name = name;
  port.description = text_in(it->file->arena, variable, "description");
  read_scale(it, typed, &port);
  g_array_append_val(it->ports, port);
  if (port.kind == HA_PORT_OUTPUT)
    g_hash_table_insert(it->outputs,
                        GUINT_TO_POINTER(it->file->version == 2 ? it->refs->len : port.ref),
                        GUINT_TO_POINTER(it->ports->len));
}

static void read_dependencies(Reader *it, xmlNode *node) {
  const bool is_2 = it->file->version == 2;
  guint32 key = ref_of(it, node, is_2 ? "index" : "valueReference");
  guint place = GPOINTER_TO_UINT(g_hash_table_lookup(it->outputs, GUINT_TO_POINTER(key)));
  const char *text = text_of(it, node, "dependencies");
  if (!place || !text || !is_named(node, is_2 ? "Unknown" : "Output"))
    return;
  HaFmuPort *port = &g_array_index(it->ports, HaFmuPort, place - 1);
  guint32 *sources = ha_arena_array(it->file->arena, guint32, strlen(text) / 2 + 1);
  port->sources = sources;
  port->n_sources = 0;
  for (char *end = NULL;; text = end) {
    guint64 number = g_ascii_strtoull(text, &end, 10);
    if (end == text)
      return;
    if (!is_2 || (number >= 1 && number <= it->refs->len))
      sources[port->n_sources++] = is_2 ? g_array_index(it->refs, guint32, number - 1) : number;
  }
}

static int compare_ports(gconstpointer a, gconstpointer b) {
  return ha_natural_compare(((const HaFmuPort *)a)->name, ((const HaFmuPort *)b)->name);
}

/* Names that can stay as they are go first, so that none loses its own to another. */
static void name_ports(const Reader *it, GArray *named) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_add(taken, "step");
  guint n_locals = 0;
  for (guint i = 0; i < it->ports->len; i++)
    n_locals += g_array_index(it->ports, HaFmuPort, i).kind == HA_PORT_LOCAL;
  for (int altered = 0; altered < 2; altered++)
    for (guint i = 0; i < it->ports->len; i++) {
      HaFmuPort port = g_array_index(it->ports, HaFmuPort, i);
      const char *name = make_name(it->scratch, port.name);
      if (altered == g_str_equal(name, port.name) ||
          (port.kind == HA_PORT_LOCAL && n_locals > MOST_LOCALS))
        continue;
      for (port.name = name; g_hash_table_contains(taken, port.name);)
        port.name = port.name == name ? ha_arena_printf(it->scratch, "%s_", name)
                                      : ha_arena_printf(it->scratch, "%s_%u", port.name, i);
      port.name = ha_arena_strdup(it->file->arena, port.name);
      g_hash_table_add(taken, (gpointer)port.name);
      g_array_append_val(named, port);
    }
  g_array_sort(named, compare_ports);
}

static bool read_ports(Reader *it, xmlNode *root, GError **error) {
  g_autoptr(GHashTable) units = it->units =
      index_children(it, child_named(root, "UnitDefinitions"));
  g_autoptr(GHashTable) types = it->types =
      index_children(it, child_named(root, "TypeDefinitions"));
  g_autoptr(GArray) refs = it->refs = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GArray) ports = it->ports = g_array_new(FALSE, FALSE, sizeof(HaFmuPort));
  g_autoptr(GHashTable) outputs = it->outputs = g_hash_table_new(NULL, NULL);
  for (xmlNode *node = first_child(child_named(root, "ModelVariables")); node;
       node = xmlNextElementSibling(node))
    read_variable(it, node);
  xmlNode *structure = child_named(root, "ModelStructure");
  for (xmlNode *node =
           first_child(it->file->version == 2 ? child_named(structure, "Outputs") : structure);
       node; node = xmlNextElementSibling(node))
    read_dependencies(it, node);
  g_autoptr(GArray) named = g_array_sized_new(FALSE, FALSE, sizeof(HaFmuPort), 1);
  name_ports(it, named);
  if (named->len > MOST_PORTS)
    return ha_fmu_refuse_file(error, _("It has more than %d variables, which is the limit."),
                              MOST_PORTS);
  it->file->n_ports = named->len;
  it->file->ports = ha_arena_copy(it->file->arena, named->data, named->len * sizeof(HaFmuPort));
  return true;
}

static bool read_root(HaFmuFile *file, xmlNode *root, GError **error) {
  g_autoptr(HaArena) scratch = ha_arena_new();
  Reader it = {.file = file, .scratch = scratch};
  const char *version = text_of(&it, root, "fmiVersion");
  if (!version || (!g_str_has_prefix(version, "2.") && !g_str_has_prefix(version, "3.")))
    return ha_fmu_refuse_file(error, _("It is for neither FMI 2.0 nor 3.0. Export it again for one "
                                       "of those."));
  const bool is_2 = *version == '2';
  xmlNode *interface = child_named(root, "CoSimulation");
  if (!interface)
    return ha_fmu_refuse_file(error, _("It has no solver of its own. Export it again for "
                                       "Co-Simulation."));
  file->version = is_2 ? 2 : 3;
  file->identifier = text_in(file->arena, interface, "modelIdentifier");
  file->token = text_in(file->arena, root, is_2 ? "guid" : "instantiationToken");
  file->title = text_in(file->arena, root, "description");
  file->tool = text_in(file->arena, root, "generationTool");
  file->rolls_back =
      number_of(&it, interface, is_2 ? "canGetAndSetFMUstate" : "canGetAndSetFMUState", 0) == 1;
  file->varies_step = number_of(&it, interface, "canHandleVariableCommunicationStepSize", 0) == 1;
  file->step = number_of(&it, child_named(root, "DefaultExperiment"), "stepSize", 0);
  if (!file->token || !file->identifier || strpbrk(file->identifier, "/\\"))
    return ha_fmu_refuse_file(error, _("Its model description has no proper identifier."));
  return read_ports(&it, root, error);
}

/* Entities, and the files and addresses that they may name, are all declared there. */
static void stop_at_doctype(void *parser, const xmlChar *name, const xmlChar *public_id,
                            const xmlChar *system_id) {
  ((xmlParserCtxt *)parser)->wellFormed = 0;
  xmlStopParser(parser);
}

bool ha_fmu_read_description(HaFmuFile *file, GBytes *text, GError **error) {
  xmlParserCtxt *parser = xmlNewParserCtxt();
  if (!parser)
    g_error("out of memory");
  parser->sax->internalSubset = stop_at_doctype;
  xmlDoc *document =
      xmlCtxtReadMemory(parser, g_bytes_get_data(text, NULL), (int)g_bytes_get_size(text), NULL,
                        NULL, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
  bool read = root ? read_root(file, root, error)
                   : ha_fmu_refuse_file(error, _("Its model description is not well-formed XML, or "
                                                 "has a DOCTYPE, which is not allowed."));
  xmlFreeDoc(document);
  xmlFreeParserCtxt(parser);
  return read;
}
