import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.hype.printed import half_unit, printed_numbers


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("r = .45, d = −0·31", [0.45, -0.31]),
        ("OR = 0. 62 and p < . 001", [0.62, 0.001]),
        ("OR 1,45 among 12,345 people", [1.45, 12345]),
        ("F(1,18) and [2,3]", [1, 18, 2, 3]),
        ("1.2-3.4 and -0.5–-0.1", [1.2, 3.4, -0.5, -0.1]),
        ("CI 1.04,1.05 or 1.2e3.4", [1.04, 1.05, 1.2, 3.4]),
        ("p = 3 × 10⁻⁴, 2e-3", [0.0003, 0.002]),
        ("r50.45", [0.45]),
        ("Four points. It ends.", [4]),
    ],
)
def test_numbers_are_read_as_printed(text, values):
    assert [number.value for number in printed_numbers(text)] == values


@pytest.mark.parametrize(("printed", "half"), [("1.20", 0.005), ("12", 0.5), ("0·5", 0.05), ("1.3e-4", 0.000005)])
def test_digits_say_how_far_rounding_reaches(printed, half):
    assert half_unit(printed) == pytest.approx(half)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.integers(-99_999, 99_999), st.sampled_from(".·"), st.sampled_from("-−–"))
def test_a_planted_number_is_found_with_its_span(hundredths, point, minus):
    printed = f"{hundredths / 100:.2f}".replace(".", point).replace("-", minus)
    assert printed_numbers(f"d = {printed}, so") == [(hundredths / 100, 4, 4 + len(printed))]
