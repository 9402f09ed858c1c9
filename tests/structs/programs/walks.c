/* Arithmetic that depends on a layout. */
#include "common.h"
NI static long bytes(const void *p, size_t n) { const unsigned char *b = p; long h = 0; while (n--) h = h * 3 + *b++; return h; }
NI static long ints(const int *p, int n) { long h = 0; for (int i = 0; i < n; i++) h = h * 3 + p[i]; return h; }
struct no_xyz { char t; int x, y, z; long w; };
struct no_pair { int a[2]; int b[2]; char c; long d; };
struct no_loop { char c; int a[2]; int b; long d; };
struct no_named { char name[4]; char b; char c; short d; long e; };
struct no_named_global { char name[4]; char b; char c; short d; long e; };
struct no_from_name { char name[4]; char b; char c; short d; long e; };
struct no_two_names { long e; char first[4], last[4]; char c; };
struct no_difference BODY; struct no_order BODY; struct no_stride BODY; struct no_integer BODY; struct no_null BODY;
struct no_same BODY; struct no_span BODY; struct no_tail_clear BODY; struct no_aligned BODY;
struct no_back { long id; char c; char name[8]; };
struct no_adjacent { char c; int a[2]; int b[2]; long d; };
struct no_end { char c; int a[2]; int b[2]; long d; };
struct no_chars { char a, b, c, end; long e; };
struct no_hack { char c; long n; char data[8]; };
struct no_header { char c; long n; short s; };
struct no_freed { int first; char c; long b; };
struct no_elements { char c; char name[7]; long l; char d; };
struct base { char kind; long id; char z; };
struct no_down { struct base base; char x; long y; };
struct ok_bystander BODY;
static struct no_named_global named_global = {"abc", 4, 5, 6, 7};
static struct no_end end = {1, {2, 3}, {4, 5}, 6};
static int *end_of_a = end.a + 2;
NI static long id_of(char *name) { return *(long *)(name - offsetof(struct no_back, name)); }
NI static long down(struct base *b) { return ((struct no_down *)b)->y; }
NI static void clear(void *p, size_t n) { memset(p, 0, n); }
int main(int argc, char **argv) {
  struct no_xyz xyz = {1, 2, 3, 4, 5}; SHOW(ints(&xyz.x, 3));
  struct no_pair pair = {{1, 2}, {3, 4}, 5, 6}; SHOW(ints(pair.a, 4));
  struct no_loop loop = {1, {2, 3}, 4, 5}; int *walker = loop.a; SHOW(walker[2]);
  struct no_named named = {"abc", 4, 5, 6, 7}; SHOW(bytes(&named, 8) + named.e);
  SHOW(bytes(&named_global, 8) + named_global.e);
  struct no_from_name from = {"abc", 4, 5, 6, 7}; SHOW(bytes(from.name, sizeof from));
  struct no_two_names names = {1, "abc", "def", 2}; SHOW(bytes(names.first, 8) + names.e);
  struct no_difference difference; SHOW((char *)&difference.d - (char *)&difference.a);
  struct no_order order; SHOW((void *)&order.a < (void *)&order.b); SHOW((void *)&order.c < (void *)&order.d);
  struct no_stride stride[3]; SHOW((char *)&stride[argc + 1] - (char *)stride); SHOW(&stride[2] - stride);
  struct no_integer integer; FILL(integer); SHOW(*(short *)((uintptr_t)&integer + 16));
  struct no_null *volatile null = 0; SHOW((size_t)&null->c);
  struct no_same same; void *p = &same, *q = &same.a; SHOW(p == q);
  struct no_span span, copy; FILL(span); memset(&copy, 0, sizeof copy); memcpy(&copy, &span, offsetof(struct no_span, c)); SHOW(SUM(copy));
  struct no_tail_clear tail; FILL(tail); clear(&tail.c, sizeof tail - offsetof(struct no_tail_clear, c)); SHOW(SUM(tail));
  struct no_aligned aligned; SHOW((uintptr_t)&aligned.d % 8);
  struct no_back back = {77, 1, "x"}; SHOW(id_of(back.name));
  struct no_adjacent adjacent; int *past = &adjacent.a[argc + 1], *next = adjacent.b; SHOW(past == next);
  long s = 0; for (int *i = end.a; i != end_of_a; i++) s += *i; SHOW(s + end.c);
  struct no_chars chars = {'a', 'b', 'c', 0, 1}; puts(&chars.a);
  struct no_hack *hack = malloc(sizeof *hack + 24); hack->c = 1; hack->n = 2; strcpy(hack->data, "a rather long piece of text"); SHOW(hack->c + hack->n); puts(hack->data);
  struct no_header *header = malloc(2 * sizeof *header); header->c = 1; header->n = 2; header->s = 3; strcpy((char *)(header + 1), "twenty-three characters"); puts((char *)(header + 1));
  struct no_freed *freed = malloc(sizeof *freed); freed->first = 1; freed->b = 2; SHOW(freed->b); free(&freed->first);
  struct no_elements elements[2]; SHOW(elements[1].name - elements[0].name);
  struct no_down derived = {{1, 2, 3}, 4, 5}; SHOW(down(&derived.base));
  struct ok_bystander bystander; FILL(bystander); SHOW(SUM(bystander) + ints(&argc, 1));
}
