from hypothesis import given
from hypothesis import strategies as st

from pyir._fast.tables import number_table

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
