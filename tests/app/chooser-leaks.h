/* GTK 4.8's file chooser leaks, even after it is hidden, in functions that have no names; so no
 * suppression can single it out. Instead LeakSanitizer is told to overlook what is allocated from
 * the moment that a chooser appears until the end of that test. */
#pragma once

/* These do nothing in a build without the sanitizer. */
void ha_overlook_chooser_leaks(void);
void ha_stop_overlooking_chooser_leaks(void);
