"""Pools that the user names, and the reasons that lead there."""

import pytest

import pyir
from pyir.errors import Refusal
from pyir.tools.mutate_structs import apply_policy, describe_structs, pack, shuffle

POOL = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct node { char a; long b; char c; };
struct edge { short a; long b; short c; long d; };
struct spare { struct spare *next; };
struct pool { char used; size_t top; struct spare *spare[32]; long live; _Alignas(8) char bytes[4096]; };
void *pool_get(struct pool *p, int zeroed, size_t size) {
  struct spare *s = p->spare[size / 8];
  p->live += size;
  if (s) { p->spare[size / 8] = s->next; return s; }
  p->top += (size + 7) / 8 * 8;
  return p->bytes + p->top - (size + 7) / 8 * 8;
}
void pool_put(struct pool *p, void *block, size_t size) {
  struct spare *s = block;
  memset(block, 0xee, size);
  p->live -= size; s->next = p->spare[size / 8]; p->spare[size / 8] = s;
}
void *pool_resize(struct pool *p, void *block, size_t old, size_t size) {
  void *fresh = memcpy(pool_get(p, 0, size), block, old);
  pool_put(p, block, old);
  return fresh;
}
static struct pool pool;
static void *(*hook)(struct pool *, int, size_t) = pool_get;
static void *get(size_t size) { return hook(&pool, 0, size); }
int main(void) {
  struct node *n = pool_get(&pool, 0, sizeof *n);
  struct edge *e = get(2 * sizeof *e);
  n->a = 1; n->b = 2; n->c = 3; e[1].a = 4; e[1].b = 5; e[1].c = 6; e[1].d = 7;
  e = pool_resize(&pool, e, 2 * sizeof *e, 3 * sizeof *e);
  e[2] = e[1];
  printf("%ld %ld\n", n->a + n->b * n->c, e[2].a + e[2].b * e[2].c - e[2].d);
  pool_put(&pool, n, sizeof *n);
  pool_put(&pool, e, 3 * sizeof *e);
  printf("%ld\n", pool.live);
}
"""
NAMES = {"allocators": ["pool_get:2", "pool_resize:3"], "deallocators": ["pool_put", "pool_resize:1:2"]}


def build(llvm, source, release=22):
    return llvm(f"clang-{release}", "-w", "-g", "-c", "-emit-llvm", "-xc", "-", "-o", "-", input=source)


def reasons(bitcode, **options):
    return {each.name[7:]: each.reasons for each in describe_structs(pyir.loads(bitcode), **options)}


@pytest.mark.parametrize(("release", "policy"), [(22, pack), (14, shuffle(1))])
def test_named_pool(llvm, release, policy):
    bitcode = build(llvm, POOL, release)
    module = pyir.loads(bitcode)
    changed = {each.struct.name for each in apply_policy(module, policy, **NAMES).changed}
    assert {"struct.node", "struct.edge"} <= changed and "struct.spare" not in changed
    run = f"lli-{release}"
    assert llvm(run, input=pyir.dumps(module, format="bitcode")) == llvm(run, input=bitcode)


def test_reasons_lead_to_the_names(llvm):
    bitcode = build(llvm, POOL)
    first = reasons(bitcode)["node"][0]
    assert "give --allocator pool_get:2" in first.message and "@pool_get(" in first.instruction
    found = reasons(bitcode, allocators=NAMES["allocators"], deallocators=["pool_resize:1:2"])
    assert "give --deallocator pool_put" in found["node"][0].message
    found = reasons(bitcode, allocators=NAMES["allocators"], deallocators=["pool_put"])
    assert found["edge"] and not found["node"]  # The old block goes to a function that copies it as bytes.


def test_reason_names_the_field_that_holds_two_types(llvm):
    source = """
    struct a { int x; }; struct b { long y; }; struct box { int kind; void *item; };
    void fill(struct box *box, struct a *a) { a->x = 1; box->item = a; }
    long look(struct box *box) { struct b *b = box->item; return b->y; }
    int main(void) { struct box box; struct a a; fill(&box, &a); return look(&box); }
    """
    found = reasons(build(llvm, source))
    assert "with %struct.b, since field 1 of %struct.box holds both" in found["a"][0].message
    assert (found["a"][0].line, found["b"][0].line) == (3, 4)


DECLARATIONS = """
%struct.s = type { i8, i64, i8 }
@hook = global ptr null
declare ptr @get(ptr, i32, i32)
declare void @put(ptr, i32, i32)
declare ptr @next(ptr)
declare void @stop(i32)
declare ptr @any(i64, ...)
define internal void @use() {
  %p = call ptr @get(ptr null, i32 24, i32 1)
  %q = getelementptr %struct.s, ptr %p, i32 0, i32 1
  call void @put(ptr %p, i32 7, i32 24)
  ret void
}
"""


def test_external_pool_from_the_command(cli, tmp_path):
    (tmp_path / "a.ll").write_text('target datalayout = "e-i64:64"' + DECLARATIONS)
    assert b"give --allocator get:1" in cli("structs", "a.ll").stdout
    done = cli("structs", "a.ll", "--allocator", "get:1:2", "--deallocator", "put:0:2", "--pack", "-o", "-")
    assert b"@get(ptr null, i32 16, i32 1)" in done.stdout and b"@put(ptr %p, i32 7, i32 16)" in done.stdout


@pytest.mark.parametrize(
    ("keyword", "names", "message"),
    [
        ("allocators", "gett", "did you mean 'get'"),
        ("allocators", "hook", "@hook is a variable"),
        ("allocators", "get", "as in 'get:1:2'"),
        ("allocators", "get:0", "argument 0 is not an integer"),
        ("allocators", "get:3", "no argument 3"),
        ("allocators", "get:1:1", "twice"),
        ("allocators", "get:size", "position of an argument"),
        ("allocators", "get:1 get:2", "also named with other arguments"),
        ("allocators", "put:1", "does not return a pointer"),
        ("allocators", "next", "takes no size"),
        ("allocators", "any", "variable arguments"),
        ("deallocators", "stop", "takes no pointer"),
        ("deallocators", "put", "as in 'put:0:1'"),
        ("deallocators", "put:1", "argument 1 is not a pointer"),
    ],
)
def test_name_that_does_not_fit(keyword, names, message):
    with pytest.raises(Refusal, match=message):
        describe_structs(pyir.loads(DECLARATIONS), **{keyword: names.split()})


def test_one_string_is_no_list():
    with pytest.raises(TypeError, match="list of strings"):
        describe_structs(pyir.loads(DECLARATIONS), allocators="get")


def test_deallocator_alone_does_not_hide_a_block_that_is_used_again(llvm):
    source = """
    struct a { char x; long y; char z; }; struct b { long v[3]; };
    static void *spare;
    void put(void *block) { spare = block; }
    int main(void) {
      struct a *a = __builtin_malloc(sizeof *a);
      long sum = a->x = a->y = a->z = 0;
      put(a);
      struct b *b = spare;
      return b->v[2] = sum;
    }
    """
    assert reasons(build(llvm, source), deallocators=["put"])["a"]
