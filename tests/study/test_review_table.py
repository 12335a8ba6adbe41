"""The counts and the names in a systematic review's table."""

import pytest

from rocfunctions.errors import RocError
from rocfunctions.study.description import describe
from tests.datafiles.support import save_text
from tests.study.support import built


def review(folder, true_negatives):
    rows = f"study;year;TP;FP;FN;TN\nAbe;2001;10;5;3;{true_negatives}\n;2002;20;4;2;50\nCho;;9;3;4;40\n"
    return built(save_text(folder, rows), describe(review=True))


def test_a_thousands_separator_is_never_read_as_a_decimal_mark(tmp_path):
    assert review(tmp_path, "1.200").studies.counts[0].tolist() == [10, 5, 3, 1200]
    with pytest.raises(RocError, match=r'Row 2 of "TN" has "1\.000"'):
        review(tmp_path, "1.000")


def test_a_blank_is_no_part_of_a_name(tmp_path):
    assert review(tmp_path, 60).names == ("Abe 2001", "2002", "Cho")
