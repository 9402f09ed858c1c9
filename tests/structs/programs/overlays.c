/* Two structs in one `void *` keep their layouts, but what their common first fields point to may change. */
#include "common.h"
struct ok_stream { char kind; void *state; int total; };
struct no_reader { struct ok_stream *owner; char text[8]; }; struct no_writer { struct ok_stream *owner; long count, more; };
/* Past the common fields, a pointer can be read as a number, or as a pointer to something else. */
struct no_numbered BODY; struct no_holder { int tag; struct no_numbered *p; }; struct no_number { int tag; uintptr_t n; };
struct no_first BODY; struct no_second { char a; long x; long y; };
struct no_one { struct no_first *p; int n; }; struct no_other { struct no_second *p; long n; };
/* In an array, the end of the larger lies over the start of the next of the smaller. */
struct no_behind BODY; struct no_short { struct no_behind *p; }; struct no_long { struct no_behind *p; uintptr_t n; };
struct no_listed BODY; struct no_item { struct no_listed *p; }; struct no_pair { struct no_listed *p; uintptr_t n; }; static struct no_item items[2];
/* The common field is read without a type. */
struct no_raw BODY; struct no_this { struct no_raw *p; int n; }; struct no_that { struct no_raw *p; char n; };
/* A string goes where structs of several types do. */
struct ok_named { int n; char name[12]; long k; }; struct no_cat { int legs; }; struct no_dog { long tail; };
struct no_scalar { char a; long b; }; struct no_fish { int fins; }; struct no_bird { long wings; };
NI static long any(void *p, int kind) { return kind == 0 ? ((struct no_cat *)p)->legs : kind == 1 ? ((struct no_dog *)p)->tail : ((char *)p)[1] + ((char *)p)[kind]; }
NI static long some(void *p, int kind) { return kind == 0 ? ((struct no_fish *)p)->fins : kind == 1 ? ((struct no_bird *)p)->wings : ((char *)p)[kind]; }
/* Distances. */
struct ok_counted BODY; struct no_bytes BODY; struct ok_line { char c; long n; char text[16]; };
struct no_rows { char c; long n; char text[8]; }; struct no_halves { char left[8]; long n; char right[8]; };
struct no_part { char text[8]; }; struct no_whole { struct no_part one; long n; struct no_part two; };
static struct no_global { long n; char c; char text[8]; } globals[2]; struct no_from_start { char c; long n; char text[8]; };
int main(int argc, char **argv) {
  struct ok_stream s = {1, 0, 5};
  struct no_reader *r = calloc(1, sizeof *r); r->owner = &s; s.state = r;
  SHOW(((struct no_writer *)s.state)->owner->total + ((struct no_reader *)s.state)->text[argc] + s.kind);
  struct no_numbered a; FILL(a); struct no_holder *h = malloc(sizeof *h); h->p = &a; SHOW(((char *)((struct no_number *)h)->n)[8]);
  struct no_first f; FILL(f); struct no_one *o = malloc(sizeof *o); o->p = &f; SHOW(((struct no_other *)o)->p->x);
  struct no_behind b; FILL(b); struct no_short *t = calloc(2, sizeof *t); t[argc].p = &b; SHOW(((char *)((struct no_long *)t)->n)[8]);
  struct no_listed l; FILL(l); items[1].p = &l; struct no_pair *pair = (struct no_pair *)items; SHOW(((char *)pair->n)[8]);
  struct no_raw w; FILL(w); struct no_this *i = malloc(sizeof *i); i->p = &w; ((struct no_that *)i)->n = 1; SHOW(((char *)*(uintptr_t *)i)[8]);
  struct ok_named n = {1, "name", 2}; struct no_cat cat = {4}; struct no_dog dog = {1}; SHOW(any(&cat, 0) + any(&dog, 1) + any(n.name, 3) + n.n + n.k);
  struct no_scalar c = {1, 2}; struct no_fish fish = {2}; SHOW(some(&fish, 0) + some(&c.a, 8));
  struct ok_counted many[4]; struct no_bytes more[4]; FILL(many[2]); FILL(more[2]);
  SHOW(&many[argc + 2] - many + SUM(many[2])); SHOW((char *)&more[argc] - (char *)more + SUM(more[2]));
  struct ok_line line = {1, 2, "a=b"}; SHOW(strchr(line.text, '=') - line.text + line.c + line.n);
  struct no_rows rows[2]; SHOW(rows[argc].text - rows[0].text);
  struct no_halves halves; SHOW(halves.right - halves.left);
  struct no_whole whole; SHOW(whole.two.text - whole.one.text);
  char *from = globals[0].text, *to = globals[1].text; SHOW(to - from);
  struct no_from_start start; SHOW(start.text - (char *)&start);
}
