/* The usual shapes of a source, as formulas in t: reading their few values out, and writing them.
 */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef enum {
  HA_SHAPE_CONSTANT, /* anything without t */
  HA_SHAPE_STEP,     /* offset + height * step(t - delay) */
  HA_SHAPE_PULSE,    /* offset + height * pulse(t - delay, width) */
  HA_SHAPE_SINE,     /* offset + height * sin(2 * pi * frequency * t + phase), or sin(omega * t) */
  HA_SHAPE_RAMP,     /* offset + height * ramp(t - delay) */
  HA_SHAPE_SQUARE,   /* offset + height * square(t - delay, period, duty) */
  HA_SHAPE_TABLE,    /* table(t, points) */
  HA_SHAPE_OTHER,
} HaWaveShape;

typedef enum {
  HA_WAVE_HEIGHT,
  HA_WAVE_DELAY,
  HA_WAVE_WIDTH,
  HA_WAVE_PERIOD,
  HA_WAVE_DUTY,
  HA_WAVE_FREQUENCY,
  HA_WAVE_OMEGA,
  HA_WAVE_PHASE,
  HA_WAVE_POINTS,
  HA_WAVE_OFFSET,
  HA_N_WAVE_PARTS,
} HaWavePart;

typedef struct {
  HaWaveShape shape;
  const char *parts[HA_N_WAVE_PARTS]; /* formulas without t; NULL where the shape has none */
} HaWaveform;

/* All texts that these give are in the arena. */
HaWaveform ha_waveform_read(HaArena *arena, const char *formula);
const char *ha_waveform_write(HaArena *arena, const HaWaveform *wave);
/* Keeps what the two shapes share, and chooses the rest to show well between `start` and `stop`. */
HaWaveform ha_waveform_reshape(HaArena *arena, const HaWaveform *wave, HaWaveShape shape,
                               double start, double stop);
/* Fails for text that cannot be read, or that would make another shape. */
bool ha_waveform_set(HaArena *arena, HaWaveform *wave, HaWavePart part, const char *text,
                     GError **error);
