#pragma once

#include "derive/drive.h"
#include "model/fmu-block.h"
#include "run/agreement.h"
#include "run/guest.h"
#include "run/master.h"
#include "solve/relay.h"

/* One FMU. */
typedef struct {
  const HaFmuBlock *block;
  HaGuest *guest;
  double step;
  gint64 n_steps; /* taken */
  guint first_wire, end_wire;
  GPtrArray *read; /* of HaFmuLink: what the model uses or shows */
  guint n_used;    /* these first ones are used */
} HaMember;

/* An input of an FMU that the model sets. Its number is that of its result in the probe. */
typedef struct {
  HaMember *member;
  const HaFmuLink *link;
  double value; /* as last sent */
  bool looped;  /* it acts back on itself without delay */
} HaWire;

/* The FMUs that step together: those of a loop, or a single one. */
typedef struct {
  GPtrArray *members;
  GPtrArray *looped;      /* wires */
  HaAgreement *agreement; /* NULL unless there are any */
  double *guess;
} HaTeam;

struct HaMaster {
  HaRelay relay; /* first, as it is the context of the events */
  HaStudy *study;
  HaSettings settings;
  const double *values;
  HaInstance *instance;
  HaChanges *changes;
  HaDiagnostics *diagnostics;
  guint n_members, n_wires;
  HaMember *members;
  HaWire *wires;
  HaInstance *probe; /* never started: its outputs are the wires' values */
  HaFrame *probe_frame;
  GArray *teams; /* in the order that they step */
};

/* master.c. Each of the first three reports a failure, and gives false. */
bool ha_master_blame(HaMaster *master, const HaMember *member, double t);
bool ha_master_blame_loop(HaMaster *master, const GPtrArray *members, const char *message);
bool ha_master_disagree(HaMaster *master, const GPtrArray *members, double t);
char *ha_master_quote(const GPtrArray *members);
bool ha_master_send(HaMaster *master, const HaMember *member, double t);
/* Reads the first `count` of the member's outputs. */
bool ha_master_fetch(HaMaster *master, const HaMember *member, guint count, HaChanges *changes,
                     double t);

/* master-teams.c: finds the loops and the order. False, with a report, if a loop cannot be
 * iterated. */
bool ha_master_form_teams(HaMaster *master);

/* master-start.c */
bool ha_master_start(HaMaster *master);

/* master-exchange.c */
void ha_master_schedule(HaMaster *master);
bool ha_master_exchange(void *context, double t, double *x);
