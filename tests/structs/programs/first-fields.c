/* A global and its first field have one address, with no GEP to tell them apart. */
#include "common.h"
struct ok_inner { short x; long y; char z; };
struct ok_outer { struct ok_inner in; char k; long m; };
struct ok_count { int n; long m; char c; };
struct ok_rows { struct ok_inner rows[2]; char c; long tail; };
static struct ok_outer outer = {{1, 2, 3}, 4, 5}, other;
static struct ok_count count = {6, 7, 8}, counts[3] = {{1, 2, 3}, {4, 5, 6}};
static struct ok_rows rows = {{{1, 2, 3}, {4, 5, 6}}, 7, 8};
static int plain = 9, *choices[] = {&count.n, &plain, &counts[1].n};
static struct ok_inner *inner = &outer.in;
NI static long sum(struct ok_inner *p) { return p->x + 3 * p->y + 5 * p->z; }
NI static long whole(struct ok_outer *p) { return sum(&p->in) + p->k * 7 + p->m; }
NI static void bump(int *p) { ++*p; }
struct ok_unread { char a; long never; struct ok_inner nor; int b; long neither[3]; };
static struct ok_unread unread = {1, 2, {3, 4, 5}, 6};
struct ok_nothing { long a; char b; };
int main(int argc, char **argv) {
  struct ok_inner local = outer.in;
  local.y += 10; outer.in.x++; other.in = outer.in; rows.rows[0] = local;
  SHOW(sum(&outer.in) + sum(&local) + whole(&outer) + whole(&other) + sum(inner) + sum(&rows.rows[argc]) + sum(rows.rows));
  for (int i = 0; i < 3; i++) { bump(choices[i]); SHOW(*choices[i] + (choices[i] == &count.n)); }
  bump(argc ? &count.n : &plain); SHOW(count.n + count.m + count.c + counts[1].c + rows.c + rows.tail);
  memset(&outer.in, 0, sizeof outer.in); SHOW(whole(&outer));
  long s = 0;
  for (struct ok_count *p = counts; p != counts + 3; p++) s = s * 5 + p->n + p->m;
  SHOW(s);
  unread.never = 4; unread.nor = local; unread.nor.y = 1; unread.neither[argc] = 3; memset(unread.neither, 1, sizeof unread.neither);
  SHOW(unread.a + unread.b);
  struct ok_nothing nothing[4]; int n = 0;
  for (struct ok_nothing *p = nothing; p != nothing + 4; p++) p->a = p->b = n++;
  SHOW(n);
}
