/* Counts the calls to the allocator, by this program or any library, on any thread. */
#pragma once

long count_allocations(void);
