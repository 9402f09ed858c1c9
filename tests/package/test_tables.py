import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyir import ir
from pyir._fast.tables import Marks, Shapes, number_table

KEYS = (0, 1, 2, 1 << 32, (1 << 32) + 1, 1 << 63, (1 << 64) - 1)


@given(st.lists(st.sampled_from([None, *KEYS]), max_size=40))
def test_a_number_table_answers_as_a_dict_does(steps):
    table, model = number_table(), {}
    for value, key in enumerate(steps):
        if key is None:
            table.clear()
            model.clear()
        else:
            assert table.setdefault(key, value) == model.setdefault(key, value)
        assert ([table.get(each) for each in KEYS], len(table)) == ([model.get(each) for each in KEYS], len(model))


def test_it_grows_and_forgets_all_when_cleared():
    table = number_table()
    for size in (100_000, 300, 70_000):
        for number in range(size):
            table.setdefault(number << 40, (size, number))
        assert [table.get(number << 40) for number in range(size + 1)] == [*((size, n) for n in range(size)), None]
        table.clear()


def test_tables_that_mark_the_same_keys_do_not_disturb_each_other():
    keys = [ir.MDTuple(), ir.MDTuple(), "text", None]
    tables = [Marks() for _ in range(40)]
    for number, table in enumerate(tables):
        for at, key in enumerate(keys):
            table.put(key, number * 10 + at)
    tables[0].clear()
    tables[1].put(keys[0], 1 << 40)
    tables[2].put(keys[1], 7)
    assert [tables[0].get(key, -1) for key in keys] == [-1] * 4
    assert [tables[1].of(key) for key in keys] == [1 << 40, 11, 12, 13]
    assert [tables[2].of(key) for key in keys] == [20, 7, 22, 23]
    assert [tables[39].of(key) for key in keys] == [390, 391, 392, 393]
    with pytest.raises(KeyError):
        tables[1].of(ir.MDTuple())


@given(st.lists(st.lists(st.integers(-2, 2), max_size=4), max_size=300))
def test_a_shape_is_recalled_only_if_it_was_remembered(shapes):
    table, model = Shapes(), {}
    for shape in shapes:
        for part in shape:
            table.add_number(part) if part < 0 else table.add_equal((part,))
        assert table.recall() == model.get(tuple(shape), -1)
        if tuple(shape) not in model:
            table.remember(model.setdefault(tuple(shape), len(model) % 2 == 1))
