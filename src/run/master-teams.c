/* Which FMUs form a loop without delay, and in what order they step. */
#include "base/i18n.h"
#include "derive/dependence.h"
#include "run/master-private.h"

typedef struct {
  HaMaster *master;
  guint n_wires, n_members;
  bool *acts;    /* by wire, then wire: a change of the first shows in the second at once */
  bool *feeds;   /* by member, then member: an output of the first is in an input of the second */
  guint *leader; /* by member: the first of its team */
} Web;

static guint owner_of(const Web *web, guint wire) {
  return web->master->wires[wire].member - web->master->members;
}

static void link_output(Web *web, const HaMember *member, const HaFmuLink *output, guint to) {
  web->feeds[(member - web->master->members) * web->n_members + owner_of(web, to)] = true;
  for (guint from = member->first_wire; from < member->end_wire; from++)
    web->acts[(gsize)from * web->n_wires + to] |=
        ha_fmu_port_follows(output->port, web->master->wires[from].link->port);
}

static void find_links(Web *web) {
  const HaMaster *master = web->master;
  g_autoptr(HaArena) arena = ha_arena_new();
  for (const HaMember *member = master->members; member < master->members + web->n_members;
       member++) {
    const HaFmuLink *const *outputs = (const HaFmuLink *const *)member->read->pdata;
    int *slots = ha_arena_array(arena, int, member->n_used);
    for (guint i = 0; i < member->n_used; i++)
      slots[i] = (int)outputs[i]->symbol->symbol->index;
    HaPattern users = ha_program_dependence(arena, ha_instance_program(master->probe), slots,
                                            (int)member->n_used);
    for (guint i = 0; i < member->n_used; i++)
      for (int k = users.column_start[i]; k < users.column_start[i + 1]; k++)
        link_output(web, member, outputs[i], users.rows[k]);
  }
}

static void follow_chains(Web *web) {
  const gsize n = web->n_wires;
  for (gsize via = 0; via < n; via++)
    for (gsize from = 0; from < n; from++)
      for (gsize to = 0; web->acts[from * n + via] && to < n; to++)
        web->acts[from * n + to] |= web->acts[via * n + to];
}

static void join(Web *web, guint a, guint b) {
  const guint kept = MIN(web->leader[a], web->leader[b]),
              gone = MAX(web->leader[a], web->leader[b]);
  for (guint i = 0; i < web->n_members && kept != gone; i++)
    web->leader[i] = web->leader[i] == gone ? kept : web->leader[i];
}

static void find_loops(Web *web) {
  const gsize n = web->n_wires;
  follow_chains(web);
  for (guint a = 0; a < n; a++) {
    web->master->wires[a].looped = web->acts[a * n + a];
    for (guint b = 0; b < a; b++)
      if (web->acts[a * n + b] && web->acts[b * n + a])
        join(web, owner_of(web, a), owner_of(web, b));
  }
}

static guint count_feeders(const Web *web, guint leader, const bool *placed) {
  guint count = 0;
  for (guint to = 0; to < web->n_members; to++)
    for (guint from = 0; web->leader[to] == leader && from < web->n_members; from++)
      count += web->feeds[from * web->n_members + to] && web->leader[from] != leader &&
               !placed[web->leader[from]];
  return count;
}

/* The team that waits for the fewest others, so that each sees the newest values that it can. */
static guint choose_next(const Web *web, const bool *placed) {
  guint best = HA_NONE, fewest = G_MAXUINT;
  for (guint i = 0; i < web->n_members; i++) {
    guint count = web->leader[i] == i && !placed[i] ? count_feeders(web, i, placed) : G_MAXUINT;
    if (count < fewest) {
      best = i;
      fewest = count;
    }
  }
  return best;
}

static const HaTeam *add_team(const Web *web, guint leader) {
  HaMaster *master = web->master;
  HaTeam team = {.members = g_ptr_array_new(), .looped = g_ptr_array_new()};
  for (guint i = 0; i < web->n_members; i++)
    if (web->leader[i] == leader)
      g_ptr_array_add(team.members, &master->members[i]);
  for (guint i = 0; i < web->n_wires; i++)
    if (master->wires[i].looped && web->leader[owner_of(web, i)] == leader)
      g_ptr_array_add(team.looped, &master->wires[i]);
  if (team.looped->len > 0) {
    team.agreement = ha_agreement_new(team.looped->len, master->settings.rtol);
    team.guess = g_new0(double, team.looped->len);
  }
  g_array_append_val(master->teams, team);
  return &g_array_index(master->teams, HaTeam, master->teams->len - 1);
}

static bool check_loop(HaMaster *master, const HaTeam *team) {
  const HaMember *first = team->members->pdata[0];
  g_autofree char *names = ha_master_quote(team->members);
  for (guint i = 0; i < team->members->len; i++) {
    const HaMember *member = team->members->pdata[i];
    g_autofree char *message = NULL;
    if (!member->block->file->rolls_back)
      message = g_strdup_printf(
          _("A signal may go round through %s without delay, and “%s” cannot repeat a step to "
            "settle that loop. Put a lag such as a LowPass in the loop, or let it be one step late "
            "with simulate(loops = delay)."),
          names, member->block->origin.path);
    else if (!G_APPROX_VALUE(member->step / first->step, 1, 1e-12))
      message = g_strdup_printf(
          _("A signal may go round through %s without delay, and they can settle that loop only if "
            "they step together. Give them the same “step”, or let the loop be one step late with "
            "simulate(loops = delay)."),
          names);
    if (message)
      return ha_master_blame_loop(master, team->members, message);
  }
  return true;
}

bool ha_master_form_teams(HaMaster *master) {
  const guint n_wires = master->n_wires, n_members = master->n_members;
  g_autofree bool *acts = g_new0(bool, (gsize)n_wires *n_wires + 1);
  g_autofree bool *feeds = g_new0(bool, n_members *n_members);
  g_autofree bool *placed = g_new0(bool, n_members);
  g_autofree guint *leader = g_new(guint, n_members);
  Web web = {master, n_wires, n_members, acts, feeds, leader};
  for (guint i = 0; i < n_members; i++)
    leader[i] = i;
  find_links(&web);
  if (!master->settings.delays_loops)
    find_loops(&web);
  for (guint next; (next = choose_next(&web, placed)) != HA_NONE; placed[next] = true) {
    const HaTeam *team = add_team(&web, next);
    if (team->agreement && !check_loop(master, team))
      return false;
  }
  return true;
}
