"""The rows that only `convert` asks about, tried with the real LLVM on both sides of each boundary."""

import pytest
from test_features import cases, judge, written
from test_verifier_rules import CASES, assembled, loaded

import pyir
from pyir.spec import availability, conversions, intrinsic_changes
from pyir.spec.releases import DIALECTS, Feature

ELSEWHERE = {
    *conversions.BUNDLES.values(),
    *conversions.CHECKED_BUNDLES.values(),
}  # Rows of other tables, which have their own tests.


def features_in(value):
    if isinstance(value, Feature):
        return [value] * (bool(value.example) and value not in ELSEWHERE)
    members = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return [row for each in members for row in features_in(each)]


ROWS = [*dict.fromkeys(features_in((*vars(conversions).values(), *vars(intrinsic_changes).values())))]


@pytest.mark.parametrize("row, release", cases(ROWS))
def test_llvm_has_it_exactly_where_its_row_says(llvm, row, release):
    text = judge(llvm, release, row.example.encode())
    assert (text is not None and row.shows in text) == row.exists_in(release)


@pytest.mark.parametrize("row, release", [case for case in cases(ROWS) if not case.values[0].exists_in(case.values[1])])
def test_converting_lowers_it(llvm, row, release):
    home = min(max(release, row.since), row.until)
    module = pyir.loads(f'{row.example}\n!llvm.ident = !{{!99}}\n!99 = !{{!"clang version {home}.1.0"}}')
    if row in (intrinsic_changes.VOID_COROUTINE_ENDS, intrinsic_changes.VARIABLE_SPLICES):
        with pytest.raises(pyir.Refusal, match=r"coro\.end|vector\.splice"):
            pyir.convert(module, release)
    else:
        assert judge(llvm, release, written(pyir.convert(module, release), "text")) is not None


@pytest.mark.parametrize("row", intrinsic_changes.RENAMINGS, ids=lambda row: row.before)
def test_a_renaming_is_where_the_releases_own_lists_have_it(row):
    before, after = (f"llvm.{name}".replace("*", ".v2i8") for name in (row.before, row.after))
    assert availability.has_intrinsic(before, row.release - 1) and availability.has_intrinsic(after, row.release)
    assert availability.intrinsic_stem(before, row.release - 1) != availability.intrinsic_stem(after, row.release)
    assert any(span.last == row.release - 1 for span in availability.intrinsic_spans(before, row.release - 1))


@pytest.mark.parametrize("stem, row", intrinsic_changes.OVERLOADINGS.items())
def test_an_overloading_is_where_the_releases_own_lists_have_it(stem, row):
    assert max(span.first for span in availability.intrinsic_spans(f"llvm.{stem}", 0)) == row.release


@pytest.mark.parametrize("rule, release", [case for case in CASES if case.values[0].exists_in(case.values[1])])
def test_what_breaks_a_rule_of_the_release_is_mended_or_refused(llvm, rule, release):
    for source in {rule.since - 1, rule.until + 1}.intersection(DIALECTS):
        try:
            converted = pyir.convert(loaded(rule.example, source), release)
        except pyir.Refusal:
            continue
        assert assembled(llvm, release, pyir.dumps(converted)) is not None
