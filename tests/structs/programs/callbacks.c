#define _GNU_SOURCE
#include "common.h"
#include <pthread.h>
#include <setjmp.h>
#include <time.h>
#define ORDER(name) static int by_##name(const void *x, const void *y) { return ((const struct name *)x)->d - ((const struct name *)y)->d; }
#define THREE {{1, 2, 3, 9}, {4, 5, 6, 7}, {7, 8, 9, 8}}
struct ok_sorted BODY; struct ok_rows BODY; struct ok_pointed BODY; struct ok_key BODY; struct ok_context BODY; struct ok_counted BODY;
struct no_bytes BODY; struct no_other BODY; struct no_halves { long a, b; int c, d; long e; }; struct no_fields { char z; int a, b, c; };
struct no_mirror { char a; long b; short c; int d; char e[0]; }; struct no_measured BODY;
struct ok_job { char a; pthread_mutex_t lock; short c; pthread_t id; int d; long b; };
struct ok_answer BODY; struct no_read BODY;
struct ok_guard { char a; jmp_buf out; short c; struct timespec when; int d; long b; };
struct no_spread { char a; long seconds, nanoseconds; };
struct __attribute__((packed)) no_packed { long b; pthread_mutex_t lock; char a; };
ORDER(ok_sorted) ORDER(ok_rows) ORDER(no_mirror)
static int by_pointer(const void *x, const void *y) { return (*(struct ok_pointed *const *)x)->d - (*(struct ok_pointed *const *)y)->d; }
static int by_key(const void *key, const void *y) { return ((const struct ok_key *)key)->c - ((const struct ok_sorted *)y)->d; }
static int by_context(const void *x, const void *y, void *with) { return ((struct ok_context *)with)->c * (*(const int *)x - *(const int *)y); }
static int by_bytes(const void *x, const void *y) { return memcmp(x, y, 9); }
static int by_int(const void *x, const void *y) { return *(const int *)x - *(const int *)y; }
static int never(const void *x, const void *y) { return 1; }
NI static void sort(void *base, size_t count, size_t size, int (*order)(const void *, const void *)) { qsort(base, count, size, order); }
static void *work(void *given) {
  struct ok_job *job = given; struct ok_answer *answer = malloc(sizeof *answer);
  pthread_mutex_lock(&job->lock); FILL(*job); pthread_mutex_unlock(&job->lock); FILL(*answer);
  if (job->a == 2) pthread_exit(answer);
  return answer;
}
static void *peek(void *given) { SHOW(((char *)given)[16 + !given]); return 0; }
int main(int argc, char **argv) {
  struct ok_sorted sorted[] = THREE; sort(sorted, 3, sizeof *sorted, by_ok_sorted); SHOW(SUM(sorted[0]));
  struct ok_key key = {1, 2, 8, 4}; struct ok_sorted *found = bsearch(&key, sorted, 3, sizeof *sorted, by_key); SHOW(SUM(*found)); SHOW(found - sorted);
  struct ok_rows rows[2][3] = {THREE, THREE}; rows[1][0].d = 1; qsort(rows, 2, sizeof *rows, by_ok_rows); SHOW(SUM(rows[0][0]) + SUM(rows[1][2]));
  struct ok_pointed pointed[] = THREE, *pointers[] = {pointed, pointed + 1, pointed + 2}; qsort(pointers, 3, sizeof *pointers, by_pointer); SHOW(SUM(*pointers[0]));
  struct ok_context context = {1, 2, -1, 4}; int numbers[] = {1, 3, 2}; qsort_r(numbers, 3, sizeof(int), by_context, &context); SHOW(numbers[0]);
  struct ok_counted counted[] = THREE, *last = counted + argc + 1; SHOW(last - counted); SHOW(SUM(*last));
  struct no_measured measured[] = THREE; SHOW((char *)(measured + argc) - (char *)measured + measured->d);
  struct no_bytes bytes[] = THREE; qsort(bytes, 3, sizeof *bytes, by_bytes); SHOW(SUM(bytes[0]));
  struct no_other other[] = THREE; qsort(other, 3, sizeof *other, by_no_mirror); SHOW(SUM(other[0]));
  struct no_halves halves = {1, 2, 3, 4, 5}; qsort(&halves, 2, 16, never); SHOW(halves.a + halves.c);
  struct no_fields fields = {0, 3, 2, 1}; qsort(&fields.a, argc + 2, sizeof(int), by_int); SHOW(fields.a);
  struct ok_job job; void *answer; pthread_mutex_init(&job.lock, 0); pthread_create(&job.id, 0, work, &job); pthread_join(job.id, &answer);
  SHOW(SUM(job) + SUM(*(struct ok_answer *)answer));
  struct no_read read; pthread_t id; FILL(read); pthread_create(&id, 0, peek, &read); pthread_join(id, 0);
  static struct ok_guard guard; clock_gettime(CLOCK_REALTIME, &guard.when); if (!setjmp(guard.out)) { FILL(guard); longjmp(guard.out, 1); } SHOW(SUM(guard) + (guard.when.tv_sec > 0));
  struct no_spread spread = {argc, -1, -1}; clock_gettime(CLOCK_REALTIME, (struct timespec *)&spread.seconds); SHOW(spread.nanoseconds >= 0);
  struct no_packed *packed = calloc(1, sizeof *packed); SHOW(pthread_mutex_lock(&packed->lock));
}
