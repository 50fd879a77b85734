/* The 15-point Gauss–Kronrod rule on the stretch from -1 to 1, with the 7-point rule within it. */
#pragma once

enum { HA_KRONROD_NODES = 15 };

typedef struct {
  double nodes[HA_KRONROD_NODES]; /* ascending */
  double weights[HA_KRONROD_NODES];
  double gauss_weights[HA_KRONROD_NODES]; /* zero at every other node */
  /* Row i gives the slope at node i of the polynomial through values at all the nodes. */
  double slopes[HA_KRONROD_NODES][HA_KRONROD_NODES];
} HaKronrod;

void ha_kronrod_init(HaKronrod *rule);
