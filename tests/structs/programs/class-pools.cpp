#include "common.h"
inline void *operator new(size_t, void *p) noexcept { return p; }
// A pool, a class that is built in it and points to a `note`, and a larger class with the same base that is not.
#define POOL(n, note, owner) \
  union Slot##n { Slot##n *next; char room[32]; void *words[4]; }; \
  struct Block##n { Slot##n slots[8]; }; \
  struct Pool##n { Slot##n *free = nullptr; Block##n *block = new Block##n(); \
    Pool##n() { Slot##n *slots = block->slots; for (int i = 0; i < 8; i++) { slots[i].next = free; free = &slots[i]; } } \
    void *take() { Slot##n *slot = free; free = slot->next; return slot; } \
    void give(void *p) { ((Slot##n *)p)->next = free; free = (Slot##n *)p; } }; \
  struct note BODY; \
  struct Node##n { note *of = nullptr; virtual long get() { return SUM(*of); } virtual ~Node##n() {} }; \
  struct no_pooled##n : Node##n { char x = 1; long y = 2; long get() override { return x + y + SUM(*of); } }; \
  struct owner : Node##n { char a = 1; long b = 20; short c = 300; long d = 4000; char e = 5; long f = 6; long get() override { return SUM(*this) + e + f; } }
#define USE(n, note, owner) Pool##n pool; note noted; FILL(noted); Node##n *nodes[] = {new (pool.take()) no_pooled##n, new owner}; \
  for (Node##n *each : nodes) { each->of = &noted; SHOW(each->get()); }
POOL(1, ok_note, ok_owner); POOL(2, no_by_word, Owner2); POOL(3, no_by_copy, Owner3); POOL(4, no_by_step, Owner4);
POOL(5, Note5, no_spanning); POOL(6, no_by_link, Owner6);
union Word { void *pointer; long number; };
int main(int argc, char **) {
  { USE(1, ok_note, ok_owner); nodes[0]->~Node1(); pool.give(nodes[0]); nodes[0] = new (pool.take()) no_pooled1; nodes[0]->of = &noted; SHOW(nodes[0]->get());
    nodes[1]->~Node1(); pool.give(nodes[1]); nodes[1] = new (pool.take()) no_pooled1; nodes[1]->of = &noted; SHOW(nodes[1]->get()); }
  { USE(2, no_by_word, Owner2); SHOW(((long *)pool.block->slots[7].words[1])[argc]); }
  { USE(3, no_by_copy, Owner3); void *words[4]; memcpy(words, &pool.block->slots[7], 32); SHOW(((long *)words[1])[argc]); }
  { USE(4, no_by_step, Owner4); SHOW(((long *)((Word *)nodes[0])[argc].pointer)[argc]); }
  { USE(5, Note5, no_spanning); Node5 *wide = new (&pool.block->slots[0]) no_spanning; SHOW(wide->get()); }
  { USE(6, no_by_link, Owner6); *(void **)pool.take() = &noted; SHOW(((long *)pool.block->slots[6].next)[argc]); }
}
