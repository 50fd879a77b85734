/* Where an FMU keeps its binary for this kind of computer. */
#pragma once

char *ha_fmi_binary_path(int version, const char *identifier);
