/* Allocators and callbacks behind function pointers. */
#include "common.h"
struct ok_hooked BODY; struct ok_second { char a; long b; char c; long d; char e; };
static void *(*get)(size_t) = malloc; static void *(*regrow)(void *, size_t) = realloc; static void (*put)(void *) = free;
/* The hook leads to the library or to a wrapper, and is reached through a context. */
struct ok_context { char tag; void *(*alloc)(void *, unsigned, unsigned); void (*release)(void *, void *); int calls; };
struct ok_left BODY; struct ok_right { short a; long b; short c; long d; };
static void *plain(void *data, unsigned items, unsigned size) { return malloc(items * size); }
static void *cleared(void *data, unsigned items, unsigned size) { return calloc(items, size); }
static void drop(void *data, void *p) { free(p); }
static void *take(struct ok_context *c, unsigned size) { c->calls++; return c->alloc(c, 1, size); }
static void give(struct ok_context *c, void *p) { c->calls--; c->release(c, p); }
/* A callback and its data, passed on together. */
struct ok_job BODY; struct ok_task { char a; long b; char c; int d; long e; }; static struct ok_task task;
static void run_job(void *p) { SHOW(SUM(*(struct ok_job *)p)); }
static void run_task(void *p) { SHOW(SUM(*(struct ok_task *)p)); }
NI static void guarded(struct ok_context *c, void (*f)(void *), void *data) { c->calls++; f(data); }
/* One of the functions that the hook may be keeps the size, so only the other's own use of it can be scaled. */
struct no_noted BODY; static size_t noted;
static void *noting(size_t n) { noted += n; return malloc(n + 1); }
static void *(*maybe_noting)(size_t) = malloc;
/* One of them hands out parts of a buffer. */
struct no_carved BODY; static _Alignas(16) char arena[256]; static size_t used;
static void *carve(size_t n) { used += n; return arena + used - n; }
static void *(*maybe_carve)(size_t) = malloc;
/* One of them reads what it frees. */
struct no_peeked BODY; static void peek(void *p) { SHOW(((char *)p)[noted / 3]); free(p); }
static void (*maybe_peek)(void *) = free;
/* The hook comes from an integer, and so may be anything. */
struct no_unknown BODY; static void peek_too(void *p) { SHOW(((char *)p)[16]); free(p); }
static void (*anything)(void *) = free;
/* One call serves two hooks, of which one prints the size. */
struct no_measured BODY; static void *loud(size_t n) { SHOW(n); return 0; }
static void *silent(size_t n) { return malloc(n + 0 * noted + 8); }
NI static void *through(void *(*f)(size_t)) { return f(24); }
/* The callback is given the other's data. */
struct no_given BODY; struct no_taken { char a; long b; long c; };
static void run_taken(void *p) { SHOW(((struct no_taken *)p)->b); }
/* A wrapper tells a listener the size, and one listener is not known. */
struct no_heard BODY; static void deaf(void *p, size_t n) {} static void hearing(void *p, size_t n) { SHOW(n); }
static void (*listener)(void *, size_t) = deaf;
static void *announced(size_t n) { listener(0, n); return malloc(n); }
/* Factories behind pointers. What the second makes is also written out as it is. */
struct ok_made BODY; static void *make(void) { return calloc(1, sizeof(struct ok_made)); } static void *(*factory)(void) = make;
struct no_dumped BODY; static void *make_too(void) { return calloc(1, sizeof(struct no_dumped)); } static void *(*factory_too)(void) = make_too;
/* A small buffer, which is freed only once it has been replaced; and arrays by which their struct is freed. */
struct ok_small { char *text; char kind; long room; char inside[8]; };
struct no_opening { char inside[8]; char kind; long room; }; struct no_rewound { char kind; long room; char inside[8]; };
/* A wrapper that comes back to itself. */
struct retried BODY; static void *(*again)(size_t);
static void *retry(size_t n) { void *p = malloc(n); return p ? p : again(n); }
int main(int argc, char **argv) {
  struct ok_hooked *h = get(sizeof *h); char *text = get(5); struct ok_second *s = get(sizeof *s);
  strcpy(text, "hi"); FILL(*h); FILL(*s); s = regrow(s, 3 * sizeof *s); text = regrow(text, 40); s[2] = s[0];
  SHOW(SUM(*h) + SUM(s[2])); puts(text); put(h); put(text); put(s);
  struct ok_context c = {1, argc ? plain : cleared, drop, 0};
  struct ok_left *l = take(&c, sizeof *l); struct ok_right *r = take(&c, 2 * sizeof *r); FILL(*l); FILL(r[1]);
  SHOW(SUM(*l) + SUM(r[1])); give(&c, l); give(&c, r);
  struct ok_job job; FILL(job); FILL(task); guarded(&c, run_job, &job); guarded(&c, run_task, &task); SHOW(c.calls);
  if (argc) { maybe_noting = noting; maybe_carve = carve; maybe_peek = peek; anything = (void (*)(void *))((uintptr_t)peek_too + argc - 1); }
  struct no_noted *n = maybe_noting(sizeof *n); FILL(*n); SHOW(SUM(*n) + noted);
  struct no_carved *k = maybe_carve(sizeof *k); FILL(*k); SHOW(arena[8] + used);
  struct no_peeked *p = malloc(sizeof *p); FILL(*p); maybe_peek(p);
  struct no_unknown *u = malloc(sizeof *u); FILL(*u); anything(u);
  struct no_measured *m = through(silent); FILL(*m); SHOW(SUM(*m)); through(loud);
  struct no_given g; FILL(g); guarded(&c, run_taken, &g);
  if (argc) listener = (void (*)(void *, size_t))((uintptr_t)hearing + argc - 1);
  struct no_heard *e = announced(sizeof *e); FILL(*e); SHOW(SUM(*e));
  struct ok_made *made = factory(); FILL(*made); SHOW(SUM(*made));
  struct no_dumped *dumped = factory_too(); FILL(*dumped); SHOW(SUM(*dumped)); SHOW(*(char *)((uintptr_t)make_too() + 23));
  struct ok_small small = {small.inside, 1, 8}; if (argc > 1) small.text = malloc(small.room = 64);
  strcpy(small.text, argc ? "in" : "out"); puts(small.text); if (small.text != small.inside) free(small.text); SHOW(small.kind + small.room);
  struct no_opening *o = malloc(sizeof *o); o->room = 1; free(o->inside);
  struct no_rewound *w = malloc(sizeof *w); w->room = 16 * argc; free(w->inside - w->room);
  again = retry; struct retried *t = again(sizeof *t); FILL(*t); SHOW(SUM(*t));
}
