/* GTK 4.8's file chooser leaks in functions that have no names, so no suppression can single them
 * out. Instead LeakSanitizer is told to overlook what is allocated while a chooser is up. Our own
 * answer to the choice comes after it is hidden, and is checked. */
#pragma once

/* Does nothing in a build without the sanitizer. */
void ha_overlook_chooser_leaks(void);
