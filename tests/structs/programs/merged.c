/* Accesses that the optimiser merges or vectorises. */
#include "common.h"
struct ok_quad { int a, b, c, d; char e; long f; }; struct ok_point { double x, y; char tag; double z; }; struct ok_tiny { char a, b, c, d; long e; short f; };
struct ok_links { struct ok_links *prev, *next; char c; long v; }; struct ok_row { char c; int v[8]; short s; long t; }; struct ok_zeroed { long a; int b, c; long d, e, f; char g; };
struct ok_lead { long a[4]; char c; long b; }; struct ok_picked { char c; long a, b; int d; }; struct ok_bits { unsigned a : 4, b : 12; char c; long d; short e; };
NI static void add(struct ok_quad *p, const struct ok_quad *q) { p->a += q->a; p->b += q->b; p->c += q->c; p->d += q->d; p->f += q->e; }
NI static void scale(struct ok_point *p, int n, double k) { for (int i = 0; i < n; i++) { p[i].x *= k; p[i].y *= k; p[i].z += p[i].tag; } }
NI static void set(struct ok_tiny *p, int k) { p->a = 1; p->b = 2; p->c = 3; p->d = 4; p->e = k; p->f = k; }
NI static void join(struct ok_links *p, struct ok_links *q) { p->prev = q->prev; p->next = q->next; p->c = 1; }
NI static long sum(struct ok_row *r, int n) { long t = r->c + r->s + r->t; for (int i = 1; i < n; i++) t += r->v[i - 1] * r->v[i]; return t; }
NI static void zero(struct ok_zeroed *z) { z->b = z->c = 0; z->d = z->e = z->f = 0; }
NI static void wipe(struct ok_lead *l, int n) { for (int i = 0; i < n; i++) l->a[i] = 0; l->b++; }
NI static long pick(struct ok_picked *p, int k) { return k ? p->a : p->b; }
NI static long column(struct ok_picked *p, int n) { long t = 0; for (int i = 0; i < n; i++) t += p[i].d + p[i].c; return t; }
NI static void mark(struct ok_bits *b, int k) { b->a = k; b->b = k * 9; b->c = k; b->d = k; b->e = k; }
struct ok_cell BODY; NI static struct ok_cell *make(int n) { struct ok_cell *c = malloc(n * sizeof *c); for (int i = 0; i < n; i++) { FILL(c[i]); c[i].b = i; } return c; }
NI static long last(struct ok_cell *c, int n) { return SUM(c[n - 1]) + c[n - 2].b + c[1].c; }
struct ok_ones { long a, b, c; }; NI static void clear(struct ok_ones *o, int n) { for (int i = 0; i < n; i++) o[i].a = o[i].b = o[i].c = 0; }
struct ok_shifted { int a, b; long c; }; NI static void shift(struct ok_shifted *s) { s[0].c = 0; s[1].a = s[1].b = 0; s[1].c = 0; s[2].a = s[2].b = 0; }
static struct ok_counters { long a, b; char c; int d[4]; } counters = {1, 2, 3, {4, 5, 6, 7}};
NI static void count(int k) { counters.a += k; counters.b += k; counters.c++; counters.d[k]++; counters.d[k + 1]--; }
int main(int argc, char **argv) {
  struct ok_quad a = {1, 2, 3, 4, 5, 6}, b = {argc, 8, 9, 10, 11, 12}; add(&a, &b); SHOW(SUM(a) + a.f);
  struct ok_point p[5]; for (int i = 0; i < 5; i++) p[i] = (struct ok_point){i, 2 * i, i, 3}; scale(p, 4 + argc, 3); SHOW(p[4].x + 7 * p[3].y + p[2].z);
  struct ok_tiny t; set(&t, argc); SHOW(SUM(t) + t.e + t.f);
  struct ok_links l = {&l, 0, 2, 3}, m = {0, 0, 0, 4}; join(&m, &l); SHOW(m.prev->v + !m.next + m.c);
  struct ok_row r = {1, {1, 2, 3, 4, 5, 6, 7, 8}, 2, 3}; SHOW(sum(&r, 7 + argc));
  struct ok_zeroed z = {1, 2, 3, 4, 5, 6, 7}; zero(&z); SHOW(SUM(z) + z.e + z.f + z.g);
  struct ok_lead d = {{1, 2, 3, 4}, 5, 6}; wipe(&d, argc + 2); SHOW(d.a[2] + d.a[3] + d.c + d.b);
  struct ok_picked k[3] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}}; SHOW(pick(k, argc) + 3 * pick(k + 1, argc - 1) + column(k, argc + 2));
  struct ok_bits s; mark(&s, argc + 2); SHOW(SUM(s) + s.e);
  SHOW(last(make(argc + 9), argc + 9));
  struct ok_ones o[3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}; clear(o, argc + 1); SHOW(o[1].c + o[2].a + 2 * o[2].b);
  struct ok_shifted h[3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}; shift(h); SHOW(h[0].a + 3 * h[0].b + h[0].c + h[2].a + 5 * h[2].c);
  count(argc); SHOW(counters.a + 3 * counters.b + counters.c + 5 * counters.d[1] + 7 * counters.d[2]);
}
