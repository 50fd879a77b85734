/* Rewrites a program to run faster. Its results change by rounding at most. */
#pragma once

#include "base/arena.h"
#include "tape/program.h"

HaProgram ha_optimise(const HaProgram *original, HaArena *arena);
