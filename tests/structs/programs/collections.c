/* Lists, trees, tables and arrays as people write them. */
#include "common.h"
#include <assert.h>
static void die(const char *what) { fprintf(stderr, "%s\n", what); exit(1); }
static void *xmalloc(size_t n) { void *p = malloc(n); if (!p) die("memory"); return p; }
static void *xzalloc(size_t n) { return memset(xmalloc(n), 0, n); }
static void *xrealloc(void *p, size_t n) { void *q = realloc(p, n); if (!q && n) { perror("realloc"); abort(); } return q; }
static void *xarray(size_t count, size_t size) { if (size && count > SIZE_MAX / size) die("overflow"); return xmalloc(count * size); }
static void *xdup(const void *from, size_t n) { void *p = xmalloc(n); memcpy(p, from, n); return p; }
static void *checked(size_t n) { assert(n > 0); void *p = calloc(1, n); assert(p != NULL); return p; }
static void *logged(size_t n) { void *p = malloc(n); if (p == NULL) { printf("no %zu bytes\n", n); exit(2); } return p; }
static void xfree(void *p) { if (p) free(p); }
static void release(void **p) { free(*p); *p = NULL; }
static char *xstrdup(const char *s) { return strcpy(xmalloc(strlen(s) + 1), s); }
struct ok_tree { char red; struct ok_tree *kid[2]; short height; long key; };
static void insert(struct ok_tree **at, long key) {
  while (*at) at = &(*at)->kid[key > (*at)->key];
  *at = xzalloc(sizeof **at); (*at)->key = key; (*at)->red = key & 1; (*at)->height = 2;
}
static long total(const struct ok_tree *t) { return t ? t->key + t->red + t->height + 2 * total(t->kid[0]) + total(t->kid[1]) : 0; }
static void fell(struct ok_tree *t) { if (t) { fell(t->kid[0]); fell(t->kid[1]); xfree(t); } }
struct ok_entry { char used; char *key; int value; struct ok_entry *next; };
struct ok_table { char grown; struct ok_entry **buckets; int count; size_t size; };
static unsigned hash(const char *s) { unsigned h = 5381; while (*s) h = h * 33 + *s++; return h; }
static void put(struct ok_table *t, const char *key, int value) {
  struct ok_entry **head = t->buckets + hash(key) % t->size, *e = xmalloc(sizeof *e);
  *e = (struct ok_entry){.key = xstrdup(key), .value = value, .next = *head}; *head = e; t->count++;
}
struct ok_item BODY;
struct ok_vector { char sorted; struct ok_item *items; int length; size_t room; };
static void push(struct ok_vector *v, struct ok_item item) {
  if (v->length == v->room) { v->room = v->room ? v->room * 2 : 2; v->items = xrealloc(v->items, v->room * sizeof *v->items); }
  v->items[v->length++] = item;
}
static struct ok_item take(struct ok_vector *v, int at) {
  struct ok_item item = v->items[at];
  memmove(v->items + at, v->items + at + 1, (--v->length - at) * sizeof item);
  return item;
}
struct ok_link { char mark; struct ok_link *prev, *next; int value; };
static struct ok_link ring = {0, &ring, &ring, 0};
struct ok_queue { char open; struct ok_link *head, **tail; short n; };
struct ok_cell BODY; struct ok_copy BODY; struct ok_checked BODY; struct ok_logged BODY; struct ok_released BODY; struct ok_released_too BODY;
struct ok_grid BODY; struct ok_int_size BODY; struct ok_global_size BODY; struct ok_returned_size BODY; struct no_aligned_alloc BODY; struct no_memalign BODY;
static size_t record_size = sizeof(struct ok_global_size);
static size_t bytes_for(int n) { return n * sizeof(struct ok_returned_size); }
struct ok_pooled { char live; struct ok_pooled *next; short v; };
static struct ok_pooled pool[8], *spare;
struct ok_heap BODY;
static void swap(struct ok_heap *a, struct ok_heap *b) { struct ok_heap t = *a; *a = *b; *b = t; }
struct ok_context BODY; struct ok_other_context BODY;
static void visit(void *p) { SHOW(SUM(*(struct ok_context *)p)); }
static void visit_other(void *p) { SHOW(SUM(*(struct ok_other_context *)p)); }
static void twice(void (*f)(void *), void *p) { f(p); f(p); }
int main(int argc, char **argv) {
  struct ok_tree *root = NULL; for (int i = 0; i < 9; i++) insert(&root, i * 7 % 9); SHOW(total(root)); fell(root);
  struct ok_table t = {0}; t.size = 4; t.buckets = calloc(t.size, sizeof *t.buckets); put(&t, "a", 1); put(&t, "bc", 2); put(&t, "e", 3);
  for (int i = 0; i < 4; i++) for (struct ok_entry *e = t.buckets[i]; e; e = e->next) printf("%s %d %d %d\n", e->key, e->value, e->used, t.count + t.grown);
  struct ok_vector v = {}; for (int i = 0; i < 7; i++) push(&v, (struct ok_item){i, i * 2, i * 3, i * 4});
  struct ok_item item = take(&v, 2); SHOW(SUM(item) + take(&v, 0).b + v.sorted);
  for (struct ok_item *p = v.items, *end = p + v.length; p < end; p++) SHOW(SUM(*p));
  for (struct ok_item *p = v.items + v.length; p-- != v.items;) SHOW(p->c);
  SHOW((v.items + v.length)[-1].d);
  for (int i = 1; i < 4; i++) { struct ok_link *l = xmalloc(sizeof *l); l->mark = l->value = i; l->next = &ring; l->prev = ring.prev; l->prev->next = ring.prev = l; }
  for (struct ok_link *l = ring.next; l != &ring; l = l->next) SHOW(l->value + l->mark);
  struct ok_queue q = {1, NULL, &q.head, 0}; *q.tail = ring.next; if (q.tail == &q.head) q.tail = &ring.next->next; SHOW(q.head->value + q.open + q.n);
  struct ok_cell *cells = xarray(argc + 2, sizeof *cells); FILL(cells[2]); SHOW(SUM(cells[2]));
  struct ok_copy one; FILL(one); struct ok_copy *two = xdup(&one, sizeof one); SHOW(SUM(*two));
  struct ok_checked *c = checked(sizeof *c); FILL(*c); SHOW(SUM(*c));
  struct ok_logged *l = logged(sizeof *l); FILL(*l); SHOW(SUM(*l));
  struct ok_released *r = malloc(sizeof *r); struct ok_released_too *s = malloc(sizeof *s); FILL(*r); FILL(*s); SHOW(SUM(*r) + SUM(*s)); release((void **)&r); release((void **)&s);
  struct ok_grid (*grid)[argc + 2] = malloc(sizeof(struct ok_grid[3][argc + 2])); FILL(grid[2][1]); SHOW(SUM(grid[2][1]));
  int bytes = sizeof(struct ok_int_size); bytes *= 3; struct ok_int_size *n = malloc(bytes); memset(n, 0, bytes); FILL(n[2]); SHOW(SUM(n[2]) + n[1].b + bytes);
  struct ok_global_size *g = malloc(record_size); FILL(*g); SHOW(SUM(*g));
  struct ok_returned_size *z = malloc(bytes_for(argc + 1)); FILL(z[1]); SHOW(SUM(z[1]));
  struct no_aligned_alloc *a = aligned_alloc(8, 2 * sizeof *a); FILL(a[1]); SHOW(SUM(a[1]));
  struct no_memalign *m; if (posix_memalign((void **)&m, 64, 2 * sizeof *m)) return 1; FILL(m[1]); SHOW(SUM(m[1]));
  for (int i = 0; i < 8; i++) { pool[i].next = spare; pool[i].v = i; spare = &pool[i]; } SHOW(spare->next->v + spare->live);
  struct ok_heap h[4] = {{1, 2}, [3] = {.d = 9}}; swap(h, &h[3]); SHOW(SUM(h[0]) + SUM(h[3]));
  struct ok_context x; struct ok_other_context y; FILL(x); FILL(y); twice(visit, &x); twice(visit_other, &y);
}
