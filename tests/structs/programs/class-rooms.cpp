#include "common.h"
inline void *operator new(size_t, void *p) noexcept { return p; }
// Constructors that build another class over their own object.
struct Plain { virtual long get() { return 0; } };
struct no_over : Plain { char a = 1, b = 2; short c = 3; int d = 4; long e = 5; long get() override { return a + b + c + d + e; } };
struct no_delegating : Plain { long p = 1, q = 2; no_delegating() {} no_delegating(int) : no_delegating() { new (this) no_over; } };
struct Early { Early(long n = 0) { SHOW(n); } virtual long get() { return 0; } };
struct no_sooner : Early { char a = 1, b = 2; short c = 3; int d = 4; long e = 5; long get() override { return a + b + c + d + e; } };
struct no_later : Early { long p = 1, q = 2; no_later() : Early((new (this) no_sooner)->get()) {} };
struct Inner { virtual long get() { return 0; } };
struct no_within : Inner { char a = 1, b = 2; short c = 3; int d = 4; long e = 5; long get() override { return a + b + c + d + e; } };
struct no_first : Inner { long p = 1, q = 2; };
struct Outer { no_first first; Outer() { new (this) no_within; } };
// An object lies across small slots, so that its field `of` is where the second of them has its link.
#define CELLS(n, note) union Cell##n { Cell##n *next; char room[16]; }; struct Cells##n { Cell##n cells[16]; }; \
  struct note { void *first; char a; long b; short c; int d; }; \
  struct Wide##n { long x = 1; virtual long get() { return x; } virtual ~Wide##n() {} }; \
  struct Wider##n : Wide##n { note *of = nullptr; long get() override { return x + SUM(*of); } }
#define SPAN(n, note) Cells##n *pool = new Cells##n; note noted; FILL(noted); noted.first = nullptr; pool->cells[8].next = &pool->cells[9]; \
  Wider##n *wider = new (&pool->cells[0]) Wider##n; wider->of = &noted; Wide##n *wide = wider; SHOW(wide->get()); \
  if ((*(Cell##n **)&pool->cells[1])->next) puts("moved")
CELLS(1, no_one_size); CELLS(2, no_two_sizes);
union Big { Big *next; char room[64]; };
struct Bigs { Big slots[2]; };
int main() {
  { long before = 7; no_delegating room(1); Plain *each = &room; SHOW(each->get() + before); }
  { no_later room; Early *each = &room; SHOW(each->get()); }
  { Outer *outer = new Outer; SHOW(((Inner *)outer)->get()); }
  { SPAN(1, no_one_size); }
  { SPAN(2, no_two_sizes); Bigs *bigs = new Bigs; wide = new (&bigs->slots[0]) Wider2; }
}
