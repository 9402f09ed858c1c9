/* Names in arrays, initialisers of anonymous type, bit-fields, and whole structs as values. */
#include "common.h"
#include <ctype.h>
#include <setjmp.h>
#include <stdbool.h>
struct ok_person { double pay; char name[13]; char grade; int age; };
static struct ok_person staff[20] = {{1.5, "ann", 'a', 30}, {2.5, "bob", 'b', 40}};
struct ok_config { long limit; char title[16]; bool on; int level; };
static struct ok_config config = {5, "main", true, 2};
struct ok_stack { int data[40]; char full; long top; char kind; };
static struct ok_stack stack = {{1, 2, 3}, 0, 3, 'k'};
static void upper(char *s) { for (; *s; s++) *s = toupper(*s); }
static struct ok_person hire(const char *name, int age) { struct ok_person p = {.age = age}; snprintf(p.name, sizeof p.name, "%s", name); return p; }
static struct ok_person older(struct ok_person p) { p.age++; return p; }
struct ok_flags { char a; long b; unsigned x : 3, y : 9; int z : 5; long w; unsigned big : 20; };
static struct ok_flags flags[2] = {{1, 2, 3, 4, -5, 6, 7}, {.y = 300}};
struct __attribute__((packed)) ok_packed { char a; long b; short c; int d; };
struct no_wide { char a; _Alignas(32) long b; short c; int d; };
static struct no_wide wide[2] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
struct ok_tagged { char tag; union { long n; double f; char text[8]; } as; short line; };
static struct ok_tagged tagged[] = {{0, {.n = 4}, 1}, {1, {.f = 2.5}, 2}, {2, {.text = "hi"}, 3}};
struct ok_command { char key; int (*run)(int); short cost; const char *help; };
static int plus(int x) { return x + 1; } static int minus(int x) { return x - 1; }
static const struct ok_command commands[] = {{'+', plus, 1, "add"}, {'-', minus, 2, "sub"}, {0}};
typedef struct { char a; long double b; short c; int d; } ok_real;
typedef float floats __attribute__((vector_size(16)));
struct ok_simd { char a; floats v; short c; _Complex double z; };
struct ok_counter { char a; _Atomic long hits; short c; _Atomic int d; };
struct ok_inner BODY; struct ok_outer { struct ok_inner first; char c; struct ok_inner rest[2]; short s; };
static struct ok_outer outer = {{1, 2, 3, 4}, 5, {[1] = {6, 7, 8, 9}}, 10};
static long *deep = &outer.rest[1].b;
static long inner_sum(const struct ok_inner *p) { return SUM(*p); }
struct ok_jumper BODY; static jmp_buf jump; NI static void fail(struct ok_jumper *p) { FILL(*p); longjmp(jump, 1); }
struct ok_local BODY; static _Thread_local struct ok_local local = {1, 2, 3, 4};
struct ok_matrix { char rows; double m[3][3]; char cols; }; struct ok_buffer { char open; long length; char text[20]; };
struct ok_scanned { char c; double f; short s; char word[10]; int n; };
struct ok_sorted { char c; long n; int values[4]; char d; }; static int by_value(const void *a, const void *b) { return *(int *)a - *(int *)b; }
struct ok_chosen BODY; struct ok_cleared BODY;
int main(int argc, char **argv) {
  staff[2] = older(hire("cy", 20)); strcpy(staff[3].name, "di"); strcat(staff[3].name, "!"); upper(staff[argc].name);
  for (int i = 0; i < 4; i++) printf("%-8s %.1f %d %d %zu\n", staff[i].name, staff[i].pay, staff[i].grade, staff[i].age, strlen(staff[i].name));
  strncpy(config.title, "other", sizeof config.title - 1); config.title[argc] = 'T'; printf("%s %ld %d %d\n", config.title, config.limit, config.on, config.level);
  stack.data[stack.top++] = 9; SHOW(stack.data[3] + stack.data[argc] + stack.full + stack.kind);
  struct ok_flags f = {1, 2, 3, 4, 5, 6, 7}; f.y += flags[argc].y; f.big++; flags[0].z--; SHOW(f.a + f.b + f.x + f.y + f.z + f.w + f.big + flags[0].z + flags[0].big);
  struct ok_packed p[2]; FILL(p[1]); p[0] = p[1]; SHOW(SUM(p[0]));
  struct no_wide w = wide[argc]; SHOW(SUM(w) + SUM(wide[0]));
  printf("%ld %.1f %s %d\n", tagged[0].as.n, tagged[argc].as.f, tagged[2].as.text, tagged[argc].tag + tagged[2].line);
  for (const struct ok_command *c = commands; c->key; c++) printf("%c %d %s\n", c->key, c->run(c->cost), c->help);
  ok_real r = {1, 2, 3, 4}, r2 = r; SHOW(SUM(r2));
  struct ok_simd s = {1, {1, 2, 3, 4}, 2, 3}; s.v += s.v; s.z += s.z; SHOW(s.a + s.v[2] + s.c + __real__ s.z);
  static struct ok_counter n; n.hits++; n.d += 4; n.a = n.c = 2; SHOW(n.hits + n.d + n.a + n.c);
  outer.rest[0] = outer.first; SHOW(inner_sum(&outer.first) + inner_sum(outer.rest) + inner_sum(outer.rest + argc) + *deep + outer.c + outer.s);
  static struct ok_jumper j; if (!setjmp(jump)) fail(&j); SHOW(SUM(j));
  struct ok_matrix m = {3, {{1}, {0, 2}}, 3}; for (int i = 0; i < m.rows; i++) for (int k = 0; k < m.cols; k++) m.m[i][k] += i * k; SHOW(m.m[1][1] + m.m[2][2]);
  struct ok_buffer *b = calloc(1, sizeof *b); for (int i = 0; i < 3; i++) { memcpy(b->text + b->length, "abc", argc + 1); b->length += 2; } b->length += sprintf(b->text + b->length, "%d", b->open); puts(b->text);
  struct ok_scanned in; sscanf("x 1.5 3 word 7", "%c %lf %hd %9s %d", &in.c, &in.f, &in.s, in.word, &in.n); printf("%c %.1f %d %s %d\n", in.c, in.f, in.s, in.word, in.n);
  struct ok_chosen c1 = {1, 2, 3, 4}, c2 = {argc}, c3 = argc > 1 ? c1 : c2, big[30] = {{1, 2, 3, argc}}; c1 = c2 = c3; SHOW(SUM(c1) + SUM(big[0]) + SUM(big[29]));
  struct ok_cleared z[3]; FILL(z[1]); bzero(z, sizeof z); SHOW(SUM(z[1]));
  struct ok_sorted o = {1, 2, {4, 3, 2, 1}, 5}; qsort(o.values, 4, sizeof(int), by_value); SHOW(o.values[0] + o.c + o.n + o.d);
}
