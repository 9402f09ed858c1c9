#include "common.h"
#include <typeinfo>
struct ok_shape { char k = 1; long n = 2; short w = 3; ok_shape *next = nullptr; virtual long area() const = 0; virtual void name(const char *as) { puts(as); } virtual ~ok_shape() { SHOW(k + w); } };
struct ok_circle : ok_shape { char a = 1; long b = 20; short c = 300; int d = 4000; long area() const override { return SUM(*this) * n; } };
struct ok_square : ok_shape { char unread = 1; double side = 3; int e = 2; long f = 7; long area() const override { return side * e + f + k; } virtual int own(int *p) { return *p + e; } };
struct ok_tile : ok_square { short t = 5; long u = 6; char v = 7; long area() const override { return ok_square::area() + t + u + v; } };
struct ok_bare : ok_shape { long area() const override { return w; } };
struct ok_note BODY;
struct Padded { long id = 1; char kind = 2; virtual long tell(ok_note *note) { return id + kind + SUM(*note); } };
struct ok_reuses : Padded { char r = 3; long s = 4; short t = 5; long tell(ok_note *note) override { return Padded::tell(note) + r + s + t; } };
struct ok_zeroed { char a; long b; short c; int d; virtual long sum() { return SUM(*this); } };
struct ok_more : ok_zeroed { char e; long f; char g; long sum() override { return e + f + g + b; } };
struct ok_alone { char a = 1; long b = 2; short c = 3; int d = 4; virtual long sum() { return SUM(*this); } };
struct ok_holder { char x = 1; ok_alone inner; short y = 2; };
ok_circle global;
NI static ok_shape *make(int kind) { if (kind == 0) return new ok_circle; if (kind == 1) return new ok_square; if (kind == 2) return new ok_tile; return new ok_bare; }
int main(int argc, char **) {
  ok_shape *list = nullptr;
  for (int i = 0; i < 8; i++) { ok_shape *made = make(i % 4); made->next = list; list = made; }
  for (ok_shape *each = list; each; each = each->next) { SHOW(each->area()); each->name(typeid(*each).name()); if (auto *square = dynamic_cast<ok_square *>(each)) SHOW(square->own(&argc) + square->f); }
  while (list) { ok_shape *next = list->next; delete list; list = next; }
  ok_bare bare; ok_shape *some = argc ? &bare : (ok_shape *)&global; SHOW(some->area() + global.area());
  ok_note note; FILL(note); Padded *padded = argc ? new ok_reuses : new Padded; padded->kind = 9; SHOW(padded->tell(&note));
  ok_zeroed *zeroed[] = {new ok_zeroed(), new ok_more()}; zeroed[1]->b = 8; SHOW(zeroed[0]->sum() + zeroed[1]->sum());
  ok_holder holder; ok_alone several[3], *alone = argc ? several + 2 : &holder.inner; SHOW(alone->sum() + holder.x + holder.y + holder.inner.b);
}
