"""Delimited text becomes the rows that its author saw."""

import pytest

from clusterscape.core.errors import InputError
from clusterscape.core.tables import parse_table, read_table


@pytest.mark.parametrize(
    "text",
    [
        "a,b\nc,d\n",
        "a;b\r\nc;d\r\n;\r\n",
        "a\tb\rc\td",
        "a|b\nc|d",
        "a，b\nc,d",
        "a；b\nc；d",
        "a   b\n  c d",
        '\n "a" , "b" ,,\n\n,,\nc\u3000,\td\t\n',
    ],
)
def test_separators_padding_and_empty_rows(text):
    assert [row.cells for row in parse_table(text)] == [("a", "b"), ("c", "d")]


def test_levels_in_a_cell_do_not_outvote_the_comma():
    assert parse_table("a;b;c,x\nd;e;f,y")[0].cells == ("a;b;c", "x")


def test_a_title_and_decimal_commas_do_not_outvote_the_semicolon():
    rows = parse_table("Casts, 1993\nname;depth\na;1,5\nb;2")
    assert [row.cell(1) for row in rows] == ["", "depth", "1,5", "2"]


def test_rows_keep_their_line_numbers():
    assert [row.number for row in parse_table('\na,"b\nb"\n\nc,d')] == [2, 5]


def test_an_open_quote_is_an_error_and_not_a_lost_table():
    with pytest.raises(InputError, match="line 2"):
        parse_table('a,b\nc,"d\ne,f\n')


def test_utf8_is_read_with_its_mark_and_other_encodings_get_the_remedy(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("美食,商业", encoding="utf-8-sig")
    assert read_table(path)[0].cells == ("美食", "商业")
    path.write_text("美食,商业", encoding="gbk")
    with pytest.raises(InputError, match="CSV UTF-8"):
        read_table(path)
