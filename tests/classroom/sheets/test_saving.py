"""A sheet keeps what the teacher put in it."""

import csv
import io
import re
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from crazy8_widget.classroom.marking.points import PointsResult, RubricLine

LINES = [RubricLine("deal", 9), RubricLine("drawing", 9)]
BY_HAND = [*LINES, RubricLine("console", 10, by_hand=True)]
SHEET = Path("marks.csv")


class Marks(PointsResult):
    def _feedback_html(self, index, marks):
        return self._feedback_text(index, marks)

    def _feedback_text(self, index, marks):
        return f"total {marks.total}, adjusted by {marks.adjustment}: {marks.comment}"

    def _sheet_sections(self, row, marks):
        return {}

    def _remarks(self, index, marks):
        return []


def work(name, deal=9, drawing=9, id="", notes=(), failed=()):
    points = {"deal": deal, "drawing": drawing}
    return SimpleNamespace(
        name=name, id=id, file="a.py", remarks=notes, points=points, failed=failed
    )


def mark(*works, lines=LINES, assignment="programs (classic)"):
    return Marks(assignment, lines, works).save_sheet(SHEET)


def read(delimiter=",", file=SHEET):
    text = io.StringIO(file.read_bytes().decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, delimiter=delimiter))


def write(rows, delimiter=",", encoding="utf-8"):
    with SHEET.open("w", encoding=encoding, errors="replace", newline="") as file:
        headings = dict.fromkeys(heading for row in rows for heading in row)
        writer = csv.DictWriter(file, list(headings), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def type_in(student, **cells):
    write([row | cells if row["name"] == student else row for row in read()])


def column(heading, **how):
    return [row[heading] for row in read(**how)]


def copies():
    return sorted(Path().glob("marks.old-*.csv"))


def refusal(*works, **options):
    before = SHEET.read_bytes()
    with pytest.raises(ValueError, match="It was left as it is") as error:
        mark(*works, **options)
    assert SHEET.read_bytes() == before
    return str(error.value)


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_marking_some_students_again_keeps_the_rest_and_says_what_changed():
    assert mark(work("Ann", drawing=0), work("Bob", deal=4.5)) == ""
    assert mark(work("Ann"), work("Cy")).splitlines() == [
        "marks.csv: updated 1 row, added 1 and kept 1.",
        "Ann: total 9 -> 18, drawing 0 -> 9.",
        "Cy: added.",
    ]
    assert column("name") == ["Ann", "Bob", "Cy"]
    assert column("total") == ["18", "13.5", "18"]
    assert copies() == []


def test_marking_the_same_work_again_changes_no_byte():
    works = [work("Ann", notes=["=1+1"]), work("-Bob", deal=None, id="007")]
    mark(*works)
    before = SHEET.read_bytes()
    assert mark(*works).endswith("No mark changed.")
    assert mark(works[0]).endswith("No mark changed.")
    assert SHEET.read_bytes() == before


def test_the_teachers_points_are_kept_and_counted_in_every_row():
    works = [work("Ann", drawing=None), work("Bob"), work("Cy")]
    mark(*works, lines=BY_HAND)
    assert column("total") == ["", "", ""]
    type_in("Ann", drawing="5", console="10", adjustment="-2", comment="- late", group="4")
    type_in("Bob", console="7", adjustment="＋０.５")
    for _ in range(2):
        report = mark(works[0], lines=BY_HAND)
        assert column("total") == ["22", "25.5", ""]
    assert [read()[0][key] for key in ("adjustment", "comment", "group")] == ["-2", "- late", "4"]
    assert "do not count in the total: group." in report
    assert copies() == []


def test_a_mark_that_was_typed_over_stands_until_the_markers_own_changes():
    mark(work("Ann", drawing=0))
    type_in("Ann", drawing="7")
    for _ in range(2):
        assert "Ann: kept your drawing, 7. The marker has" in mark(work("Ann", drawing=0))
        assert (column("total"), copies()) == (["16"], [])
    typed = SHEET.read_bytes()
    report = mark(work("Ann"))
    assert "replaced what you typed for drawing" in report
    assert "The old sheet is kept as marks.old-1.csv" in report
    assert (column("total"), copies()[0].read_bytes()) == (["18"], typed)


@pytest.mark.parametrize("marked_again", ["Ann", "Bob"])
@pytest.mark.parametrize(("drawing", "total"), [(9, "18"), (None, "")])
def test_a_typed_total_is_worked_out_again_and_the_old_sheet_is_kept(marked_again, drawing, total):
    mark(work("Ann", drawing=drawing), work("Bob"))
    type_in("Ann", total="7")
    typed = SHEET.read_bytes()
    report = mark(work(marked_again, drawing=drawing))
    assert "Ann: the total is always worked out from the row, so 7 was replaced." in report
    assert ("under adjustment" in report, "result is new" in report) == (True, False)
    assert (column("total")[0], copies()[0].read_bytes()) == (total, typed)


@pytest.mark.parametrize("marked_again", ["Ann", "Bob"])
@pytest.mark.parametrize(
    ("heading", "cell", "worth"), [("console", "85", 10), ("console", "-1", 10), ("deal", "9,5", 9)]
)
def test_points_that_a_line_cannot_earn_leave_the_total_empty(marked_again, heading, cell, worth):
    mark(work("Ann"), work("Bob"), lines=BY_HAND)
    type_in("Ann", **{"console": "10", heading: cell})
    report = mark(work(marked_again), lines=BY_HAND)
    assert f"since {heading} is {cell!r}. Type a number from 0 to {worth} there." in report
    assert "A bonus or a penalty goes under adjustment." in report
    assert (column("total")[0], column(heading)[0]) == ("", cell)


def test_none_of_a_lines_points_and_all_of_them_are_in_range():
    mark(work("Ann", 2 / 3, 0), lines=[RubricLine("deal", 2 / 3), LINES[1]])
    assert column("total") == ["0.6667"]


def test_each_old_sheet_has_a_name_of_its_own():
    mark(work("Ann", drawing=0))
    for points in (1, 2):
        type_in("Ann", drawing=f"{points}.5")
        mark(work("Ann", drawing=points))
    assert [column("drawing", file=copy) for copy in copies()] == [["1.5"], ["2.5"]]


@pytest.mark.parametrize("marked_again", ["Ann", "Bob"])
def test_emptying_a_cell_brings_the_markers_mark_back(marked_again):
    mark(work("Ann"), work("Bob"))
    type_in("Ann", drawing="", total="")
    mark(work(marked_again))
    assert (column("drawing"), column("total")) == (["9", "9"], ["18", "18"])


def test_the_markers_old_note_goes_and_the_teachers_stays():
    mark(work("Ann", notes=["Late."]), work("Bob", notes=["Late."]))
    type_in("Bob", notes="Late. Excused.")
    mark(work("Ann"), work("Bob"))
    assert (column("notes"), copies()) == (["", "Late. Excused."], [])


@pytest.mark.parametrize("cell", ["-10%", "two", "1.2.3", "nan", "inf"])
def test_words_where_points_belong_leave_the_total_empty_and_say_so(cell):
    mark(work("Ann"))
    type_in("Ann", adjustment=cell)
    assert f"since adjustment is {cell!r}. Type a number" in mark(work("Ann"))
    assert (column("total"), column("adjustment")) == ([""], [cell])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_sheet_that_excel_saved_is_updated_in_its_own_form(encoding):
    long_id = "1234565890123456789"
    works = [work("Zoë", 4.5, id="007"), work("李明", id=long_id, notes=["Ran 李.py."])]
    mark(*works, work("=Cy", notes=["@home"]))
    zoe, li, cy = read()
    zoe |= {
        "id": "7",
        "deal": "4,50",
        "total": "13,5",
        "adjustment": "–1,25",
        "comment": "très; ok",
    }
    write([cy | {"name": "=Cy", "notes": "@home"}, li | {"id": "1,23457E+18"}, zoe], ";", encoding)
    report = mark(*works)
    cy, li, zoe = read(";")
    assert (zoe["id"], zoe["deal"], zoe["total"]) == ("007", "4,5", "12,25")
    assert (zoe["comment"], li["name"], li["id"]) == ("très; ok", "李明", long_id)
    assert (li["notes"], cy["name"], cy["notes"]) == ("Ran 李.py.", "'=Cy", "'@home")
    assert ("your" in report, copies()) == (False, [])


def test_a_sheet_whose_encoding_had_to_be_guessed_is_kept():
    mark(work("Ann"))
    write([read()[0] | {"comment": "Отлично"}], encoding="cp1251")
    before = SHEET.read_bytes()
    assert "save the old sheet as CSV UTF-8" in mark(work("Ann"))
    assert copies()[0].read_bytes() == before


def test_titles_blank_lines_and_the_teachers_rows_and_columns_stay_in_place():
    mark(work("Ann"))
    header, ann = SHEET.read_text("utf-8-sig").splitlines()
    lines = ["Class 9b", f"x,x,,{header.title()}", f"1,2,3,{ann},beyond", "", ",,,Average,,18"]
    SHEET.write_text("\n".join(lines))
    mark(work("Bob"))
    title, header_now, ann_now, bob, blank, average = SHEET.read_text("utf-8-sig").splitlines()
    assert (title, header_now, ann_now) == (lines[0], f"{lines[1]},", lines[2])
    assert (bob[:7], blank.strip(","), average.rstrip(",")) == (",,,Bob,", "", lines[4])


def test_a_row_is_still_found_after_the_teacher_renames_or_copies_it():
    mark(work("leeann", drawing=0, id="1"))
    ann = read()[0]
    write([ann, ann | {"name": "Zed", "id": ""}])
    mark(work("leeann", drawing=1, id="1"))
    type_in("leeann", name="Ann Lee")
    mark(work("leeann", id="1"))
    assert (column("name"), column("total")) == (["Ann Lee", "Zed"], ["18", "9"])


def test_namesakes_are_told_apart_by_id_and_never_guessed():
    mark(work("Ann Lee", 1, id="1"), work("Ann Lee (2)", 2, id="2"))
    mark(work("Ann Lee", 5, id="2"))
    assert (column("name"), column("deal")) == (["Ann Lee", "Ann Lee (2)"], ["1", "5"])
    assert "cannot tell whether row 2 or 3 is for ann lee" in refusal(work("ann lee"))


def test_namesakes_with_no_ids_are_updated_only_together():
    mark(work("Ann", 1), work("Ann (2)", 2))
    mark(work("Ann", 3), work("Ann (2)", 4))
    assert column("deal") == ["3", "4"]
    assert "namesake" in refusal(work("Ann"))


def test_a_name_finds_its_row_with_no_id_but_an_id_does_not_with_another_name():
    mark(work("Ann Lee", 1, id="7"))
    mark(work("ann lee", 2))
    assert "Team A: added, with the same id as Ann Lee." in mark(work("Team A", 3, id="7"))
    assert (column("id"), column("deal")) == (["7", "7"], ["2", "3"])


def test_a_file_that_could_be_anyones_does_not_go_in_a_classs_sheet():
    mark(work("crazy_eights", 1))
    mark(work("crazy_eights", 2))
    type_in("crazy_eights", name="Ann")
    assert "does not say whose work this is" in refusal(work("crazy_eights"))


def test_a_sheet_of_another_assignment_is_refused():
    mark(work("Ann"))
    message = refusal(work("Ann"), assignment="programs (classic wild=7)")
    assert "holds the marks for programs (classic), not for programs (classic wild=7)" in message


def test_points_can_change_only_for_the_whole_sheet():
    mark(work("Ann"), work("Bob"))
    lighter = [RubricLine("deal", 4), LINES[1]]
    assert "Bob marked with deal=9, and these marks have deal=4" in refusal(
        work("Ann", 4), lines=lighter
    )
    mark(work("Ann", 4), work("Bob", 4), lines=lighter)
    assert column("total") == ["13", "13"]


def test_points_given_by_hand_do_not_stop_counting_because_an_option_was_forgotten():
    mark(work("Ann"), lines=BY_HAND)
    type_in("Ann", console="10")
    assert "counts the line `console` in its totals" in refusal(work("Ann"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "Student,ID,Week 3\nAnn,1,9\n", "no `name` and `id` columns"),
        (lambda text: "name,id,passed\nAnn,1,yes\n", "no `total` column"),
        (lambda text: text.replace("a.py", "a,py", 1), "cells out of place in row 2"),
        (lambda text: text.replace("a.py", '"a.py', 1), "from row 2 on"),
        (lambda text: text.replace("notes", "comment", 1), "two columns called `comment`"),
        (lambda text: re.sub("For=.*", "seen", text, count=1), "other text in the `record`"),
        (lambda text: text.replace("\nAnn,", "\nBob,"), "only some columns were sorted"),
    ],
)
def test_a_file_that_cannot_be_read_safely_is_refused_with_the_cause(spoil, message):
    mark(work("Ann"), work("Bob"))
    SHEET.write_text(spoil(SHEET.read_text("utf-8-sig")))
    assert message in refusal(work("Cy"))


def test_a_sheet_with_no_records_is_updated_and_kept():
    released = "name,id,total,deal,drawing,file,notes\nAnn,,9,9,0,a.py,Old.\nBob,,20,9,9,b.py,\n"
    SHEET.write_text(released)
    assert "with no `record` your cells cannot be told" in mark(work("Ann"))
    assert (column("total"), column("notes")) == (["18", "20"], ["", ""])
    assert copies()[0].read_text() == released


def test_nothing_typed_is_ever_lost():
    """Whatever is typed, sorted and marked, each typed cell is in the sheet or in a copy of it."""
    names = ["Ann", "Bob", "Cy", "Di"]
    headings = ["total", "deal", "drawing", "console", "adjustment", "comment", "notes", "own"]
    chance = Random(1)
    mark(*map(work, names), lines=BY_HAND)
    for step in range(100):
        name, heading, text = chance.choice(names), chance.choice(headings), f"{step % 12}.{step}1"
        type_in(name, **{heading: text})
        write(chance.sample(read(), len(names)))
        before = {row["name"]: row for row in read()}
        marked = chance.sample(names, chance.randint(1, len(names)))
        mark(*(work(each, chance.choice([0, 9, 9, None])) for each in marked), lines=BY_HAND)
        after = {row["name"]: row for row in read()}
        assert after.keys() == before.keys()
        if after[name][heading] != text:
            assert heading in ("total", "deal")
            assert {row["name"]: row for row in read(file=copies()[0])} == before
        for copy in copies():
            copy.unlink()


def test_a_page_shows_the_sheets_total_and_comment_and_the_index_covers_the_class():
    first = [work("Ann", failed=["draws", "<deals>"]), work("index", failed=["<deals>"])]
    marks = Marks("programs (classic)", LINES, first)
    marks.to_csv(SHEET)
    marks.save_feedback("pages")
    assert re.search(r"2 of 2  <deals>\n1 of 2  draws", repr(marks))
    type_in("Ann", adjustment="-2", comment="Well\ndone")
    marks = Marks("programs (classic)", LINES, [work("Ann", failed=["<deals>"])])
    marks.to_csv(SHEET)
    marks.save_feedback("pages")
    assert "total 16.0, adjusted by -2.0: Well done" in Path("pages/Ann.html").read_text()
    index = Path("pages/index.html").read_text()
    assert ("2 of 2" in index, "&lt;deals&gt;" in index, "draws" in index) == (True, True, False)
    assert re.findall(r'href="(.*?)"', index) == ["Ann.html", "index%20%282%29.html"]


def test_a_namesake_who_is_marked_alone_keeps_their_own_page():
    both = [work("Ann", 1, id="1"), work("Ann (2)", 2, id="2")]
    for works in (both, [work("Ann", 5, id="2")]):
        marks = Marks("programs (classic)", LINES, works)
        marks.to_csv(SHEET)
        marks.save_feedback("pages")
    pages = [page.read_text() for page in sorted(Path("pages").glob("Ann*"))]
    assert [re.search(r"total (\d+)", page)[1] for page in pages] == ["10", "14"]


def publish(*works):
    marks = Marks("programs (classic)", LINES, works)
    marks.save_sheet(SHEET)
    return marks.write_pages("pages")


def pages():
    return sorted(page.name for page in Path("pages").iterdir())


@pytest.mark.parametrize("with_pages", [True, False])
def test_a_student_who_gains_an_id_keeps_one_page(with_pages):
    publish(work("Łukasz Wójcik"), work("Bob"))
    if with_pages:
        assert publish(work("Łukasz Wójcik", id="105")) == ""
    else:
        mark(work("Łukasz Wójcik", id="105"))
    assert publish(work("Bob")) == ""
    assert pages() == ["Bob.html", "index.html", "Łukasz-Wójcik-105.html"]
    assert Path("pages/index.html").read_text("utf-8").count("<li>") == 2


def test_a_page_that_we_did_not_write_is_named_but_not_removed_or_listed():
    publish(work("Ann"), work("Bob"))
    Path("pages/Ann.html").write_text("My own notes on Ann")
    assert publish(work("Ann", id="1")).endswith("may be out of date: Ann.html.")
    assert Path("pages/Ann.html").read_text() == "My own notes on Ann"
    assert Path("pages/index.html").read_text().count("<li>") == 2


def test_each_page_that_cannot_be_brought_up_to_date_is_named():
    publish(work("Ann", failed=["draws"]), work("Bob"), work("Cy"), work("Di", 1), work("Ed"))
    mark(work("Ann", failed=["deals"]), work("Di", 2))
    Path("pages/Bob.html").unlink()
    type_in("Cy", deal="3", notes="Seen.")
    ann, bob, di = publish(work("Ed")).splitlines()
    assert ("Ann.html may be out of date" in ann, "Di.html may be out" in di) == (True, True)
    assert bob.startswith("Bob has no page. Mark that work again")


@pytest.mark.parametrize("name", ["Comment", "record", "deal"])
def test_a_line_cannot_take_another_columns_name(name):
    with pytest.raises(ValueError, match="Give the line another name"):
        mark(work("Ann"), lines=[*LINES, RubricLine(name, 1, by_hand=True)])
