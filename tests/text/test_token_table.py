from hypothesis import given
from hypothesis import strategies as st

from pyir._fast.tokentable import token_table

NUMBERS = (0, 1, 255, 256, 270, 300, 400, 99_999_999, 10**20)
TOKENS = ["%", "", "%01", "%1:", "%1x", "!1", "1", "%a", "ptr", "%\u0661", *(f"%{number}" for number in NUMBERS)]


@given(st.lists(st.sampled_from([None, *TOKENS]), max_size=80))
def test_a_token_table_answers_as_a_dict_does(steps):
    table, model = token_table("%", {"ptr": -1}), {"ptr": -1}
    for value, token in enumerate(steps):
        if token is None:
            table.clear()
            model.clear()
        elif value % 2:
            assert table.setdefault(token, value) == model.setdefault(token, value)
        else:
            table[token] = model[token] = value
            assert table[token] == value
        assert [(table.get(each), each in table) for each in TOKENS] == [
            (model.get(each), each in model) for each in TOKENS
        ]


def test_a_number_added_early_is_still_found_once_the_table_has_grown_past_it():
    table = token_table("%")
    table["%1000"] = "early"
    for number in range(2000):
        if number != 1000:
            table[f"%{number}"] = number
    assert [table.get(token) for token in ("%999", "%1000", "%2000")] == [999, "early", None]
