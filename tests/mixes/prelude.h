// The C library is declared here because its headers would take longer to compile than the program.
#ifdef HEAVY
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#else
#ifdef __cplusplus
extern "C" {
#endif
typedef __SIZE_TYPE__ size_t;
int printf(const char *, ...), snprintf(char *, size_t, const char *, ...), sscanf(const char *, const char *, ...);
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *), abort(void);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *);
size_t strlen(const char *);
char *strcpy(char *, const char *);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
typedef unsigned long pthread_t;
int pthread_create(pthread_t *, const void *, void *(*)(void *), void *), pthread_join(pthread_t, void **);
void pthread_exit(void *);
#ifdef __cplusplus
}
#endif
#endif
typedef unsigned char byte;
typedef int (*order)(const void *, const void *);
#undef offsetof
#define offsetof __builtin_offsetof
#define OUT(x) printf("%ld ", (long)(x))
#define HASH(p, n) do { \
    const byte *at_ = (const byte *)(p); unsigned sum_ = 0; \
    _Pragma("nounroll") for (size_t i_ = 0; i_ < (n); i_++) sum_ = sum_ * 31 + at_[i_]; \
    OUT(sum_); \
  } while (0)
#define CLEAR(p, n) memset(p, 0, n)
#define LEAVE(p, n) (void)0
#define EACH(i, n) _Pragma("nounroll") for (int i = 0; i < (n); i++)
static volatile int one = 1;  // Keeps the optimiser from working the whole program out.
