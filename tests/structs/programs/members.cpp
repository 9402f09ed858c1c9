#include "common.h"
#include <array>
#include <string>
#include <vector>
struct ok_item { char a; long b; short c; int d; };
struct ok_named { char a = 1; std::string name = "a name too long for the string itself"; short c = 3; std::vector<ok_item> items; bool last = true; };
struct Base { std::string title = "base"; char kind = 1; virtual long get() { return title.size(); } };
struct ok_derived : Base { char x = 2; std::string more = "more"; short y = 3; long get() override { return x + y + more.size() + kind; } };
struct ok_copied { std::string name = "copied"; char a = 1; long *p = nullptr; short c = 3; int d = 4; long b = 2; };
struct ok_aimed { char a; long b; char c; };
struct ok_aims { std::string name; char a = 1; ok_aimed *aimed; char z = 2; };
struct no_contained { char a = 1; std::string name; long b = 2; };
struct no_returned { long b = 2; std::string name; char a = 1; };
struct no_apart { std::array<char, 3> first; long b; std::array<char, 3> second; };
int main(int argc, char **) {
  ok_named named[2]; named[1].name += "!"; named[1].name.append(named[0].name); puts(named[1].name.c_str());
  for (int i = 0; i < 9; i++) named[1].items.push_back({1, i, 3, argc});
  for (ok_item &each : named[1].items) SHOW(SUM(each) + named[1].items.size() + named[1].a + named[1].c + named[1].last);
  Base *base = argc ? new ok_derived : new Base; SHOW(base->get());
  ok_copied from; from.b = 9; ok_copied to = from; from.d = 7; to = from; SHOW(SUM(to) + to.name.size());
  ok_aimed aimed = {1, 2, 3}; ok_aims one; one.aimed = &aimed; ok_aims two = one; SHOW(two.aimed->b + two.aimed->c + two.z);
  no_contained contained; std::string *inner = &contained.name; SHOW(((no_contained *)((char *)inner - 8))->b);
  no_returned returned; SHOW(((long *)&returned.name.append("x"))[-1]);
  no_apart apart; SHOW(((uintptr_t)apart.second.data() % 4096 - (uintptr_t)apart.first.data() % 4096) % 4096 == 16);
}
