#include "common.h"
#define ROOT(name) struct name { long id = 1; virtual long get() { return id; } virtual ~name() {} }
#define FIELDS char a = 1; long b = 20; short c = 300; int d = 4000; long get() override { return SUM(*this); }
#define PAIR(root, name) ROOT(root); struct name : root { FIELDS }; struct name##_too : root { long e = 5; char f = 6; long g = 7, h = 8; long get() override { return e + f + g + h; } }
#define EITHER(root, name) root *p = argc ? (root *)new name : new name##_too; SHOW(p->get())
inline void *operator new(size_t, void *p) noexcept { return p; }
PAIR(A, no_mirrored); PAIR(B, no_bytes); PAIR(C, no_copied); PAIR(D, no_placed); PAIR(E, no_thrown); PAIR(F, no_member); PAIR(G, no_many); PAIR(H, no_wiped);
struct Mirror { void *table; long id; char a; long b; };
ROOT(I); struct Second { long q = 9; virtual long other() { return q; } };
struct no_both : I, Second { FIELDS long other() override { return b + q; } };
ROOT(J); struct no_shared : virtual J { FIELDS };
ROOT(K); struct no_self : K { char a = 1; long b = 20; char c = 3; long z = 4; long get() override { return ((Mirror *)this)->b; } };
struct Short { long id = 1; char kind = 2; virtual long get() { return id; } };
struct no_strided : Short { char a = 3; short b = 4; char c = 5; long get() override { return a + b + c; } };
ROOT(L); struct Plain { long p = 3; };
struct no_crossed : L, Plain { FIELDS };
struct no_argument BODY;
struct Called { virtual long take(void *given) { return ((char *)given)[16 + !given]; } };
int main(int argc, char **) {
  { EITHER(A, no_mirrored); SHOW(((Mirror *)p)->b); }
  { EITHER(B, no_bytes); SHOW(((char *)p)[24]); }
  { EITHER(C, no_copied); no_copied *q = new no_copied; q->b = 2; memcpy((void *)p, (void *)q, 32); SHOW(p->get()); }
  { alignas(8) char room[sizeof(no_placed)]; D *p = argc ? (D *)new (room) no_placed : new no_placed_too; SHOW(p->get() + room[24]); }
  { EITHER(E, no_thrown); try { throw no_thrown(); } catch (E &caught) { SHOW(caught.get()); } }
  { EITHER(F, no_member); long no_member::*which = argc ? &no_member::b : &no_member::id; SHOW(static_cast<no_member *>(p)->*which); }
  { EITHER(G, no_many); no_many *many = new no_many[argc + 1]; p = many + 1; SHOW(p->get()); delete[] many; }
  { EITHER(H, no_wiped); memset((void *)p, 0, 32); SHOW(static_cast<no_wiped *>(p)->b + static_cast<no_wiped *>(p)->c); }
  { I *p = new no_both; SHOW(p->get() + dynamic_cast<Second *>(p)->other()); }
  { J *p = new no_shared; SHOW(p->get() + p->id); }
  { no_strided row[2]; Short *p = row; row[1].b = 9; SHOW(p[argc].get()); }
  { L *p = new no_crossed; SHOW(p->get() + *(long *)dynamic_cast<Plain *>(p)); }
  { K *p = new no_self; SHOW(p->get()); }
  { no_argument given; FILL(given); Called called; SHOW((*(long (***)(void *, void *))&called)[argc - 1](&called, &given)); }
}
