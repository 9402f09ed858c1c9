/* Safe in the source, but the optimiser merges, vectorises and folds the accesses. */
#include "common.h"
struct pair { int x, y; char c; long l; };
struct arrays { char c; int a[4]; int b[4]; long l; };
struct words { long a, b; int c; long d; };
struct text { char name[8]; char c; long l; char tail[3]; };
struct nest { struct words w; char c; struct pair p[3]; };
static struct arrays shared = {1, {1, 2, 3, 4}, {5, 6, 7, 8}, 9};
static struct words run[8];
NI void both(struct pair *p) { p->x = 1; p->y = 2; p->c = 3; p->l = 4; }
NI long shifted(struct arrays *s, long i) { return s->b[i - 1] + s->a[i] * 3 + shared.b[i - 2] + s->l; }
NI void add(struct words *to, const struct words *from, int n) { for (int i = 0; i < n; i++) { to[i].a += from[i].a; to[i].b += from[i].b; to[i].c++; } }
NI long either(struct nest *n, int which) { return *(which ? &n->w.a : &n->w.d) + n->p[which].l + n[1].c; }
NI long spell(const struct text *t, int n) { const char *b = (const char *)t; long h = 0; for (int i = 0; i < n; i++) h = h * 3 + b[i]; return h; }
struct ok_single { char a; long b; short c; };
NI long single(struct ok_single *p, int n) { long s = 0; while (n--) { s = s * 3 + p->a + p->b * p->c; p++; } return s; }
NI void set(struct ok_single *p, int i) { p[i].a = i; p[i].b = i + 5; p[i].c = 2; }
int main(int argc, char **argv) {
  struct pair pair; both(&pair); SHOW(pair.x + pair.y * 3 + pair.c + pair.l);
  struct arrays arrays = shared; shared.b[argc] = 30; SHOW(shifted(&arrays, argc + 2));
  struct words more[8]; for (int i = 0; i < 8; i++) more[i] = (struct words){i, i * argc, 2, 3};
  add(run, more, 7 + argc); SHOW(run[5].a + run[6].b * 3 + run[7].c + run[1].d);
  struct nest nests[2] = {{{1, 2, 3, 4}, 5, {{0}, {6, 7, 8, 9}}}, {.c = argc}}; SHOW(either(nests, argc) + either(nests, argc - 1));
  static struct text text = {"abc", 4, 5, "de"}; text.l += argc; SHOW(spell(&text, 16 + argc));
  struct ok_single singles[5]; for (int i = 0; i < 4 + argc; i++) set(singles, i);
  SHOW(single(singles, 4 + argc));
}
