/* Mends two faults of GTK 4.8's popovers, for the whole application. */
#pragma once

void ha_mend_popovers(void);
