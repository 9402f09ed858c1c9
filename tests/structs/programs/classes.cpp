#include "common.h"
inline void *operator new(size_t, void *p) noexcept { return p; }
struct ok_plain { char a; long b; short c; int d; ok_plain() : a(1), b(2), c(3), d(4) {} long sum() const { return SUM(*this); } };
template <class T> struct ok_list { char tag; T value; ok_list *next; short n; };
struct Left { char a = 1; long b = 2; char c = 3; };
struct Right { char d = 4; long e = 5; char f = 6; };
struct Both : Left, Right { char g = 7; };
struct Padded { Padded() {} long a = 1; char b = 2; };
struct Reuses : Padded { char c = 3; };
struct Shape { char k = 1; long n = 2; virtual long area() { return k + n; } virtual ~Shape() {} };
struct Named { short id = 9; virtual long name() { return id; } };
struct Square : Shape, Named { char s = 3; long area() override { return s * n; } long name() override { return s + id; } };
struct Root { char r = 1; long q = 2; };
struct Mid : virtual Root { char m = 3; long p = 4; };
struct no_member { char a; long b; long c; };
struct no_cookie { char a = 1; long b = 2; char c = 3; ~no_cookie() { SHOW(a + b + c); } };
struct no_placed BODY;
struct no_thrown BODY;
struct Empty {};
struct Derived : Empty { char a = 1; long b = 2; char c = 3; };
NI static long right(Right *r) { return static_cast<Both *>(r)->g + r->e; }
NI static long by_reference(const ok_plain &p, long &out) { return out = p.sum(); }
NI static long from_empty(Empty *e) { return static_cast<Derived *>(e)->b; }
int main(int argc, char **) {
  ok_plain *one = new ok_plain, *many = new ok_plain[argc + 2], copy = *one;
  SHOW(by_reference(many[argc + 1], copy.b) + copy.sum()); delete one; delete[] many;
  ok_list<int> *list = nullptr;
  for (int i = 0; i < 4; i++) list = new ok_list<int>{1, i, list, 2};
  for (; list; list = list->next) SHOW(list->value + list->tag + list->n);
  Both both; Left left = both; SHOW(right(&both) + left.b + left.c);
  Reuses reuses; Padded padded; padded.b = 9; static_cast<Padded &>(reuses) = padded; SHOW(reuses.a + reuses.b + reuses.c);
  Square *square = new Square; Shape *shape = square; Named *named = square; SHOW(shape->area() + named->name()); SHOW(dynamic_cast<Square *>(named)->s); delete shape;
  Mid mid; Root *root = &mid; SHOW(root->q + mid.r + mid.p);
  no_member member{1, 2, 3}; long no_member::*which = argc ? &no_member::c : &no_member::b; SHOW(member.*which);
  delete[] new no_cookie[argc + 1];
  alignas(8) char room[24]; no_placed *placed = new (room) no_placed; FILL(*placed); SHOW(room[16]);
  try { no_thrown thrown; FILL(thrown); throw thrown; } catch (const no_thrown &caught) { SHOW(SUM(caught)); }
  Derived derived; SHOW(from_empty(&derived));
  long total = 0; char small = 2; auto add = [&total, small, argc](long n) { total += n * small + argc; }; add(4); SHOW(total);
}
