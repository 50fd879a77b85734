#include "allocations.h"

#include <stdatomic.h>
#include <stddef.h>

static atomic_long calls;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)

void __sanitizer_malloc_hook(const volatile void *memory, size_t size);
void __sanitizer_free_hook(const volatile void *memory);

void __sanitizer_malloc_hook(const volatile void *memory, size_t size) {
  calls++;
}

void __sanitizer_free_hook(const volatile void *memory) {
  calls++;
}

#else

void *malloc(size_t size), *__libc_malloc(size_t size);
void *calloc(size_t count, size_t size), *__libc_calloc(size_t count, size_t size);
void *realloc(void *memory, size_t size), *__libc_realloc(void *memory, size_t size);
void free(void *memory), __libc_free(void *memory);

void *malloc(size_t size) {
  calls++;
  return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
  calls++;
  return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
  calls++;
  return __libc_realloc(memory, size);
}

void free(void *memory) {
  calls++;
  __libc_free(memory);
}

#endif
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

long count_allocations(void) {
  return calls;
}
