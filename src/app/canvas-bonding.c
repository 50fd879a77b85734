#include "app/canvas-bonding.h"

#include "base/i18n.h"
#include "model/library.h"

#include <string.h>

enum { MOST_CHOICES = 24, MOST_FIELD_PORTS = 64 };

/* A place for one more bond. */
typedef struct {
  char *end;
  bool takes_in, gives_out;
} Socket;

static void clear_socket(gpointer socket) {
  g_free(((Socket *)socket)->end);
}

static void free_choice(gpointer data) {
  HaBondChoice *choice = data;
  g_free(choice->from);
  g_free(choice->to);
  g_free(choice);
}

static void add_socket(GArray *sockets, const HaNode *node, const char *port, bool takes_in,
                       bool gives_out) {
  Socket socket = {g_strconcat(node->name, port ? "." : NULL, port, NULL), takes_in, gives_out};
  g_array_append_val(sockets, socket);
}

typedef struct {
  guint in, out;
} Count;

/* With a `port`, only the bonds on it; one that names no port is on the first of a field. */
static Count count_bonds(const HaScene *scene, const HaNode *node, const char *port) {
  Count count = {0, 0};
  for (guint i = 0; i < node->n_links && node->links[i] < scene->n_bonds; i++) {
    const HaLink *bond = &scene->links[node->links[i]];
    bool inward = &scene->nodes[bond->to.node] == node;
    const char *named = inward ? bond->to.port : bond->from.port;
    if (!port || g_str_equal(port, named ? named : "port1"))
      *(inward ? &count.in : &count.out) += 1;
  }
  return count;
}

static bool is_free(const HaScene *scene, const HaNode *node, const char *port) {
  Count count = count_bonds(scene, node, port);
  return count.in + count.out == 0;
}

/* 2 for e2, q2 or q2_0; 0 for anything that is not a port's own variable. */
static guint port_number(const char *name) {
  if (!name || !*name || !strchr("efpq", *name) || !g_ascii_isdigit(name[1]))
    return 0;
  char *rest;
  guint64 number = g_ascii_strtoull(name + 1, &rest, 10);
  return (!*rest || g_str_equal(rest, "_0")) && number <= MOST_FIELD_PORTS ? number : 0;
}

static guint highest_port_in(const HaSyntax *syntax) {
  guint highest = syntax->kind == HA_SYNTAX_NAME ? port_number(syntax->text) : 0;
  for (guint i = 0; i < syntax->n_args; i++) {
    guint within = highest_port_in(syntax->args[i]);
    highest = MAX(highest, within);
  }
  return highest;
}

/* A field has as many ports as its laws or its energy speak of. 0 for a plain one-port. */
static guint count_field_ports(const HaStatement *statement) {
  guint highest = 0;
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    bool is_energy = g_strcmp0(argument->key, "energy") == 0 && argument->value;
    guint number = is_energy ? highest_port_in(argument->value) : port_number(argument->key);
    highest = MAX(highest, number);
  }
  return highest;
}

static void add_field_sockets(GArray *sockets, const HaScene *scene, const HaNode *node,
                              guint n_ports) {
  if (n_ports == 0 && is_free(scene, node, NULL))
    add_socket(sockets, node, NULL, true, false);
  for (guint i = 1; i <= n_ports; i++) {
    g_autofree char *port = g_strdup_printf("port%u", i);
    if (is_free(scene, node, port))
      add_socket(sockets, node, port, true, false);
  }
}

static void add_element_sockets(GArray *sockets, const HaDocument *document, const HaScene *scene,
                                const HaNode *node) {
  Count count = count_bonds(scene, node, NULL);
  switch (ha_kind_info(node->element)->ports) {
  case HA_PORTS_ANY:
    add_socket(sockets, node, NULL, true, true);
    break;
  case HA_PORTS_IN_AND_OUT:
    if (count.in + count.out < 2)
      add_socket(sockets, node, NULL, count.in == 0, count.out == 0);
    break;
  case HA_PORTS_ONE_EITHER_WAY:
  case HA_PORTS_ONE_IN:
    if (count.in + count.out == 0)
      add_socket(sockets, node, NULL, true, ha_node_is_source(node));
    break;
  case HA_PORTS_ONE_IN_OR_FIELD:
  case HA_PORTS_FIELD:
    add_field_sockets(sockets, scene, node, count_field_ports(ha_document_get(document, node->id)));
    break;
  }
}

/* A bond that names only the instance is on a port all the same. */
static bool is_port_free(const HaScene *scene, const HaNode *node, const HaComponent *component,
                         const HaComponentPort *port) {
  for (guint i = 0; i < node->n_links && node->links[i] < scene->n_bonds; i++) {
    const HaLink *bond = &scene->links[node->links[i]];
    bool inward = &scene->nodes[bond->to.node] == node;
    const char *named = inward ? bond->to.port : bond->from.port;
    if (named ? g_str_equal(named, port->name)
              : ha_component_default_port(component, inward) == port)
      return false;
  }
  return true;
}

/* Power passes through a port the same way inside and out. */
static void add_instance_sockets(GArray *sockets, const HaDocument *document, const HaScene *scene,
                                 const HaNode *node) {
  g_autoptr(HaLibrary) library = ha_library_new(document, NULL);
  const HaComponent *component = ha_library_find(library, node->detail);
  for (guint i = 0; component && i < component->n_ports; i++) {
    const HaComponentPort *port = &component->ports[i];
    if (is_port_free(scene, node, component, port))
      add_socket(sockets, node, port->name, !port->bonded || port->inward,
                 !port->bonded || !port->inward);
  }
}

static GArray *find_sockets(const HaDocument *document, const HaScene *scene, const HaNode *node) {
  GArray *sockets = g_array_new(FALSE, FALSE, sizeof(Socket));
  g_array_set_clear_func(sockets, clear_socket);
  if (node->kind == HA_STATEMENT_ELEMENT)
    add_element_sockets(sockets, document, scene, node);
  else if (node->kind == HA_STATEMENT_INSTANCE)
    add_instance_sockets(sockets, document, scene, node);
  else if (node->kind == HA_STATEMENT_PORT && is_free(scene, node, NULL))
    add_socket(sockets, node, NULL, true, true);
  return sockets;
}

bool ha_bond_has_room(const HaDocument *document, const HaScene *scene, const HaNode *node) {
  g_autoptr(GArray) sockets = find_sockets(document, scene, node);
  return sockets->len > 0;
}

static char *explain_full(const HaScene *scene, const HaNode *node) {
  if (ha_node_is_note(node))
    return g_strdup(_("A note takes no bonds"));
  if (ha_node_is_signal(node))
    return g_strdup_printf(_("“%s” is a signal: use its name in a value instead of a bond"),
                           node->name);
  Count count = count_bonds(scene, node, NULL);
  if (count.in + count.out == 0)
    return g_strdup_printf(_("“%s” has no ports to bond to"), node->name);
  if (count.in + count.out == 1)
    return g_strdup_printf(_("“%s” has its bond already; a junction can take more"), node->name);
  return g_strdup_printf(_("Every port of “%s” has its bond; a junction can take more"),
                         node->name);
}

static char *explain_refusal(const HaScene *scene, const HaNode *first, const GArray *firsts,
                             const HaNode *second, const GArray *seconds) {
  if (firsts->len == 0 || seconds->len == 0)
    return explain_full(scene, firsts->len == 0 ? first : second);
  if (g_array_index(firsts, Socket, 0).takes_in)
    return g_strdup_printf(_("“%s” and “%s” both take power in: put a junction between them"),
                           first->name, second->name);
  return g_strdup_printf(_("“%s” and “%s” both give power out: put a junction between them"),
                         first->name, second->name);
}

GPtrArray *ha_bond_choices(const HaDocument *document, const HaScene *scene, const HaNode *first,
                           const HaNode *second, char **refusal) {
  g_autoptr(GArray) firsts = find_sockets(document, scene, first);
  g_autoptr(GArray) seconds = find_sockets(document, scene, second);
  /* Where it may point either way, power leaves a source, and otherwise follows the drag. */
  bool rather_reversed = ha_node_is_source(second) && !ha_node_is_source(first);
  GPtrArray *choices = g_ptr_array_new_with_free_func(free_choice);
  int n_likely = 0;
  for (guint i = 0; i < firsts->len; i++) {
    for (guint k = 0; k < seconds->len && choices->len < MOST_CHOICES; k++) {
      const Socket *one = &g_array_index(firsts, Socket, i);
      const Socket *other = &g_array_index(seconds, Socket, k);
      bool forward = one->gives_out && other->takes_in;
      bool backward = one->takes_in && other->gives_out;
      if (!forward && !backward)
        continue;
      HaBondChoice *choice = g_new(HaBondChoice, 1);
      choice->reversed = backward && (!forward || rather_reversed);
      choice->from = g_strdup(choice->reversed ? other->end : one->end);
      choice->to = g_strdup(choice->reversed ? one->end : other->end);
      /* Those that point the likelier way come first, each kind in the order of its ports. */
      g_ptr_array_insert(choices, choice->reversed == rather_reversed ? n_likely++ : -1, choice);
    }
  }
  if (choices->len == 0 && refusal)
    *refusal = explain_refusal(scene, first, firsts, second, seconds);
  return choices;
}

char *ha_bond_refuse_reversal(const HaScene *scene, const HaLink *bond) {
  const HaNode *head = &scene->nodes[bond->to.node];
  if (head->kind != HA_STATEMENT_ELEMENT || ha_node_is_junction(head) ||
      ha_node_is_two_port(head) || ha_node_is_source(head))
    return NULL;
  return g_strdup_printf(_("The bond must point into “%s”, as it does into every %s"), head->name,
                         ha_kind_info(head->element)->keyword);
}
