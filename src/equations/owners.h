/* Private to src/equations. */
#pragma once

#include "equations/worksheet.h"

/* Says in the senses what each symbol belongs to. */
void ha_find_owners(HaWorksheet *sheet);
