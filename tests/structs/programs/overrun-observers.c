/* Ways to observe a layout. */
#include "common.h"
#include <unistd.h>
struct no_overlay { char c; int all[0]; int x; int y; long z; };
struct no_marker { long id; char start[0]; int x; short y; long z; };
struct no_offsets BODY; static const size_t offsets[] = {offsetof(struct no_offsets, b), offsetof(struct no_offsets, d)};
struct no_stride BODY; struct no_field_stride BODY; struct no_tagged BODY; struct no_null_offset BODY; struct no_cast_call BODY; struct no_other_view { int x, y; long z; };
struct no_tail_cleared BODY; struct no_head_copied BODY; struct no_piped BODY; struct no_by_vararg BODY; struct ok_index BODY; struct no_ordered BODY;
struct no_bumped { int a[2]; int b[2]; long c; }; struct no_counted_down { short a[3]; short b; long c; }; struct no_text_run { char a[4]; char b[4]; long c; };
struct no_hashed_name { char name[8]; int x; int y; }; struct no_global_length { char name[8]; int x; int y; };
struct no_pair { long x; int lo, hi; char c; }; struct no_hack { char c; long n; char data[8]; }; struct no_header BODY; struct no_before { long x; int a[4]; int y; };
struct no_loop_o2 { char name[8]; int x; int y; }; struct no_short_copy { int a; int b; long c; }; struct no_do_while { int a[2]; int b; int c; }; struct no_end_pointer { int a[2]; int b; int c; };
struct no_rest { int id; char name[4]; int x; int y; }; struct no_two_d { int m[2][2]; int x; int y; };
size_t global_length = sizeof(struct no_global_length);
NI static long other(struct no_other_view *p) { return p->z; }
NI static long by_vararg(int n, ...) { va_list v; va_start(v, n); struct no_by_vararg s = va_arg(v, struct no_by_vararg); va_end(v); return SUM(s); }
NI static long bytes(size_t n, const void *p) { const unsigned char *b = p; long h = 0; while (n--) h = h * 3 + *b++; return h; }
NI static long strided(const long *p, size_t stride, int n) { long t = 0; while (n--) { t += *p; p = (const long *)((const char *)p + stride); } return t; }
NI static long looped(struct no_loop_o2 *s, int n) { long t = 0; const char *p = (const char *)s; for (int i = 0; i < n; i++) t = t * 3 + p[i]; return t + s->y; }
int main(int argc, char **argv) {
  long t;
  struct no_overlay o = {.c = 1, .x = 2, .y = 3, .z = 4}; SHOW(o.all[argc] + o.c + o.z);
  struct no_marker m; m.id = m.x = m.y = m.z = 7; memset(m.start, 0, argc * 6); SHOW(m.id + m.x * 2 + m.y * 3 + m.z * 5);
  struct no_offsets f; FILL(f); SHOW(*(int *)((char *)&f + offsets[argc]));
  struct no_stride s[3]; for (int i = 0; i < 3; i++) FILL(s[i]); SHOW(SUM(*(struct no_stride *)((char *)s + argc * sizeof *s)));
  struct no_field_stride fs[3]; for (int i = 0; i < 3; i++) FILL(fs[i]); SHOW(strided(&fs[0].b, sizeof *fs, 3));
  struct no_tagged *g = malloc(sizeof *g); FILL(*g); uintptr_t word = (uintptr_t)g | argc; SHOW(*(long *)((word & ~7) + 8));
  struct no_null_offset n; FILL(n); SHOW(*(short *)((char *)&n + (size_t)&((struct no_null_offset *)0)->c));
  struct no_cast_call c; FILL(c); SHOW(((long (*)(struct no_cast_call *))other)(&c));
  struct no_tail_cleared tc; FILL(tc); memset(&tc.c, 0, sizeof tc - offsetof(struct no_tail_cleared, c)); SHOW(SUM(tc));
  struct no_head_copied h1, h2 = {0}; FILL(h1); memcpy(&h2, &h1, offsetof(struct no_head_copied, c)); SHOW(SUM(h2));
  int ends[2]; pipe(ends); struct no_piped p = {0}; FILL(p); write(ends[1], &p, sizeof p); long words[3]; read(ends[0], words, 24); SHOW(words[1]);
  struct no_by_vararg v; FILL(v); SHOW(by_vararg(1, v));
  struct ok_index x[4]; FILL(x[2]); SHOW(&x[argc + 1] - x + SUM(x[2]));
  struct no_ordered r; FILL(r); SHOW((void *)&r.b < (void *)&r.d);
  struct no_bumped b = {{1, 2}, {3, 4}, 5}; int *q = b.a; t = 0; for (int i = 0; i < 4; i++) t = t * 5 + *q++; SHOW(t + b.c);
  struct no_counted_down d = {{1, 2, 3}, 4, 5}; t = 0; for (int i = 3; i >= 0; i--) t = t * 5 + ((short *)d.a)[i]; SHOW(t + d.c);
  struct no_text_run u; memcpy(u.a, "abcd", 4); strcpy(u.b, "ef"); u.c = 0; strcpy(u.a, "uvwxyz"); SHOW(u.b[1] + u.c);
  struct no_hashed_name a = {"abc", 1, 2}; SHOW(bytes(sizeof a, a.name));
  struct no_global_length l = {"abc", 1, 2}, l2 = {"abc", 1, 3}; SHOW(memcmp(l.name, l2.name, global_length) < 0);
  struct no_pair w = {1, 2, 3, 4}; SHOW(*(long *)&w.lo + w.x + w.c);
  struct no_hack *k = malloc(sizeof *k + 24); k->c = 1; k->n = 2; strcpy(k->data, "a long text that runs on"); SHOW(k->c + k->n + strlen(k->data));
  struct no_header *hd = malloc(2 * sizeof *hd); FILL(*hd); strcpy((char *)(hd + 1), "twenty-three characters"); SHOW(SUM(*hd) + strlen((char *)(hd + 1)));
  struct no_before e = {1, {2, 3, 4, 5}, 6}; int *mid = e.a + 1; SHOW(mid[-3] + e.y);
  struct no_loop_o2 lo = {"abc", 1, 2}; SHOW(looped(&lo, 15 + argc));
  struct no_short_copy sc = {1, 2, 3}; long both; memcpy(&both, &sc, 8); SHOW(both + sc.c);
  struct no_do_while dw = {{1, 2}, 3, 4}; q = dw.a; t = 0; int i = 0; do t = t * 5 + q[i]; while (++i != 4); SHOW(t);
  struct no_end_pointer ep = {{1, 2}, 3, 4}; t = 0; for (int *z = ep.a; z < ep.a + 4; z++) t = t * 5 + *z; SHOW(t);
  struct no_rest rest = {1, "abc", 2, 3}; memset(rest.name, 0, sizeof rest - argc * sizeof rest.id); SHOW(rest.id + rest.x + rest.y);
  struct no_two_d td = {{{1, 2}, {3, 4}}, 5, 6}; int *cell = &td.m[1][0]; SHOW(cell[2] + td.y);
}
