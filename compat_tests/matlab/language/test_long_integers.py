"""64-bit integers keep every digit, though doubles hold only 53 bits."""

import pytest

from nntoolbox.porting import run_text

BIG = 2**60 + 3


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("int64(2)^53 + int64(1)", 2**53 + 1),
        ("intmax('int64') - 1", 2**63 - 2),
        ("intmax('uint64') - uint64(2)", 2**64 - 3),
        ("intmax('int64') + 1", 2**63 - 1),
        ("uint64(3) - intmax('uint64')", 0),
        ("-intmin('int64')", 2**63 - 1),
        ("-big", -BIG),
        ("big * 3", 3 * BIG),
        ("-big / 2", -(BIG + 1) // 2),
        ("big / 0", 2**63 - 1),
        ("big + NaN", 0),
        ("big - (big - 1)", 1),
        ("int64(3)^39", 3**39),
        ("idivide(big, int64(2))", BIG // 2),
        ("idivide(-big, int64(2), 'floor')", -BIG // 2),
        ("idivide(big, int64(2), 'round')", (BIG + 1) // 2),
        ("int64(9007199254740993)", 2**53 + 1),
        ("int64(-9223372036854775807)", 1 - 2**63),
        ("uint64(18446744073709551614)", 2**64 - 2),
        ("uint64(99999999999999999999)", 2**64 - 1),
        ("0x1000000000000003", BIG),
        ("abs(-big)", BIG),
        ("abs(intmin('int64'))", 2**63 - 1),
        ("floor(ceil(fix(round(real(big)))))", BIG),
        ("sum([big big], 'native')", 2 * BIG),
        ("prod([big 100], 'native')", 2**63 - 1),
        ("cumsum([big big]); x = x(2)", 2 * BIG),
        ("cummax([big 0]); x = x(2)", BIG),
        ("diff([big - 1, big])", 1),
        ("[1 big] + [1; 2]; x = x(2, 2)", BIG + 2),
    ],
)
def test_arithmetic_is_exact(code, expected):
    assert int(run_text(f"big = int64(2)^60 + 3; x = {code};").x) == expected
