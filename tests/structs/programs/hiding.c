/* Pointers and sizes that travel by unusual roads. */
#include "common.h"
#include <setjmp.h>
#include <sys/time.h>
NI static long peek(const void *p, int at) { return ((const unsigned char *)p)[at]; }
struct no_in_union BODY; struct no_bytewise BODY; struct no_vararg BODY; struct no_callback BODY; struct no_returned BODY;
struct no_asm BODY; struct no_volatile BODY; struct no_pool BODY; struct no_twin_a BODY; struct no_twin_b { long b; char a; int d; short c; };
struct no_atomic_slot BODY; struct no_in_text BODY; struct no_compared BODY; struct no_boxed BODY; struct no_serialised BODY;
struct from_bytes { char a; short b; int c; long d; char e; }; struct no_in_table BODY; struct no_stored_size BODY; struct no_swapped BODY;
struct counted BODY; struct sized BODY; struct twice BODY; struct twice_too { char a; long b; char c; }; struct mixed BODY;
struct box { void *p; long n; };
struct holder { char c; void *p; long n; };
static size_t allocated;
NI static void *counting(size_t n) { allocated += n; return calloc(1, n); }
NI static void *both(size_t n, char **text) { *text = malloc(n); memset(*text, 'x', n); return malloc(n); }
NI static void *fixed(void) { return malloc(24); }
NI static void move(void *to, const void *from, size_t n) { char *t = to; const char *f = from; while (n--) *t++ = *f++; }
NI static long vararg(int n, ...) { va_list v; va_start(v, n); char *p = va_arg(v, char *); va_end(v); return p[n]; }
NI static long look(void *p) { return peek(p, 16); }
NI static struct box wrap(void *p) { return (struct box){p, 16}; }
NI static void exchange(void *a, void *b, size_t n) { long *x = a, *y = b; for (size_t i = 0; i < n / 8; i++) { long t = x[i]; x[i] = y[i]; y[i] = t; } }
static long (*volatile callback)(void *) = look;
static _Alignas(8) char pool[64];
static struct no_in_table in_table = {1, 2, 3, 4};
static const struct { const char *name; void *at; int size; } table[] = {{"t", &in_table, sizeof in_table}};
static struct { size_t size; } settings = {sizeof(struct no_stored_size)};
int main(int argc, char **argv) {
  struct no_in_union u; FILL(u); union { struct no_in_union *p; uintptr_t n; } pun; pun.p = &u; SHOW(*(short *)(pun.n + 16));
  struct no_bytewise b; FILL(b); void *from = &b, *to; move(&to, &from, sizeof to); SHOW(peek(to, 16));
  struct no_vararg v; FILL(v); SHOW(vararg(16, &v));
  struct no_callback c; FILL(c); SHOW(callback(&c));
  struct no_returned r; FILL(r); struct holder h = {1, &r, 2}, h2 = h; SHOW(peek(h2.p, 16));
  struct no_asm a; FILL(a); void *out; __asm__("" : "=r"(out) : "0"(&a) : "memory"); SHOW(peek(out, 16));
  volatile struct no_volatile vol; FILL(vol); SHOW(SUM(vol));
  struct no_pool *pooled = (void *)pool; FILL(*pooled); SHOW(pool[16]);
  struct no_twin_a ta; memset(&ta, 0, sizeof ta); FILL(ta); struct no_twin_b tb; memcpy(&tb, &ta, sizeof tb); SHOW(SUM(tb));
  struct no_atomic_slot s; FILL(s); void *slot = 0; __atomic_exchange_n(&slot, &s, __ATOMIC_SEQ_CST); SHOW(peek(slot, 16));
  struct no_in_text t; FILL(t); char text[32]; void *parsed; sprintf(text, "%p", (void *)&t); sscanf(text, "%p", &parsed); SHOW(peek(parsed, 16));
  static struct no_compared c1, c2; c1.a = 1; c2.b = 5; SHOW(memcmp(&c1, &c2, sizeof c1) > 0);
  struct no_boxed boxed; FILL(boxed); struct box box = wrap(&boxed); SHOW(peek(box.p, box.n));
  struct no_serialised z; FILL(z); unsigned char *buffer = malloc(sizeof z); memcpy(buffer, &z, sizeof z); SHOW(buffer[15 + argc]);
  static const unsigned char image[24] = {1, 0, 2, 0, 3, 0, 0, 0, 4}; struct from_bytes f; memcpy(&f, image, sizeof f); SHOW(f.a + f.b * 3 + f.c * 5 + f.d * 7);
  SHOW(peek(table[argc - 1].at, 16) + in_table.b);
  struct no_stored_size *stored = malloc(settings.size); FILL(*stored); SHOW(SUM(*stored));
  struct no_swapped w[2]; FILL(w[0]); FILL(w[1]); w[1].d = 9; exchange(w, w + 1, sizeof *w); SHOW(SUM(w[0]));
  struct counted *counted = counting(sizeof *counted); FILL(*counted); SHOW(SUM(*counted) + allocated);
  char *filler; struct sized *sized = both(sizeof *sized, &filler); FILL(*sized); SHOW(SUM(*sized) + filler[23]);
  struct twice *t1 = fixed(); struct twice_too *t2 = fixed(); FILL(*t1); t2->a = 1; t2->b = 2; t2->c = 3; SHOW(SUM(*t1) + t2->a + t2->b + t2->c);
  size_t n = sizeof(struct mixed); struct mixed *m = malloc(n); char *same = malloc(n); memset(same, 7, n); FILL(*m); SHOW(SUM(*m) + same[23] + n);
}
