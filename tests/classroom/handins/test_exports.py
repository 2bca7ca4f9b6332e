import io
import tarfile
import zipfile

import pytest

from crazy8_widget.classroom.handins import unpacking
from crazy8_widget.classroom.handins.exports import open_hand_ins


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def read(path):
    with open_hand_ins(path) as (students, _):
        return [(s.name, {n: p.read_text() for n, p in s.files.items()}) for s in students]


ANN, BOB = {"bot.py": "a", "helper.py": "h"}, {"bot.py": "b"}
ROSTER = "".join(
    f"submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: '7'\n"
    for number, name in [(11, "Ann"), (12, "Bob")]
)
EXPORTS = {
    "folders": {"Ann/bot.py": "a", "Ann/helper.py": "h", "Bob/bot.py": "b", "marks.csv": ""},
    "wrapped, from a Mac": {
        "class/week 3/Ann/bot.py": "a",
        "class/week 3/Ann/helper.py": "h",
        "class/week 3/Ann/.ipynb_checkpoints/bot-checkpoint.py": "",
        "class/week 3/Bob/project/bot.py": "b",
        "class/.DS_Store": "",
        "__MACOSX/class/._Ann": "",
    },
    "zips": {"Ann.zip": zipped(ANN), "Bob/work.zip": zipped({"work/bot.py": "b"})},
    "Moodle": {
        "Ann_123456_assignsubmission_file/bot.py": "a",
        "Ann_123456_assignsubmission_file/helper.py": "h",
        "Bob_123457_assignsubmission_file_/bot.py": "b",
    },
    "Moodle, flat": {
        "Ann_123456_assignsubmission_file_work.zip": zipped(ANN),
        "Bob_123457_assignsubmission_file_bot.py": "b",
    },
    "Canvas": {
        "Ann_123_456_bot-1.py": "a",
        "Ann_123_457_helper-2.py": "h",
        "Bob_LATE_124_458_bot.py": "b",
    },
    "Blackboard": {
        "Week_3_Ann_attempt_2026-03-01-09-00-00_old.py": "",
        "Week_3_Ann_attempt_2026-03-02-09-00-00.txt": "receipt",
        "Week_3_Ann_attempt_2026-03-02-09-00-00_bot.py": "a",
        "Week_3_Ann_attempt_2026-03-02-09-00-00_helper.py": "h",
        "Week_3_Bob_attempt_2026-03-01-10-00-00_bot.py": "b",
    },
    "Brightspace": {
        "101-55 - Ann - Mar 1, 2026 900 AM/bot.py": "a",
        "101-55 - Ann - Mar 1, 2026 900 AM/helper.py": "h",
        "102-55 - Bob - Mar 1, 2026 1015 PM - bot.py": "b",
        "index.html": "",
    },
    "Gradescope": {
        "assignment_9_export/submission_11/bot.py": "a",
        "assignment_9_export/submission_11/helper.py": "h",
        "assignment_9_export/submission_12/bot.py": "b",
        "assignment_9_export/submission_metadata.yml": ROSTER,
    },
}


@pytest.fixture
def export(tmp_path):
    def write(files):
        (tmp_path / "class.zip").write_bytes(zipped(files))
        return tmp_path / "class.zip"

    return write


@pytest.mark.parametrize("site", EXPORTS)
def test_an_export_reads_the_same_zipped_or_not(site, export, tmp_path):
    path = export(EXPORTS[site])
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path / "unzipped")
    assert read(path) == read(tmp_path / "unzipped") == [("Ann", ANN), ("Bob", BOB)]


def test_loose_files_are_named_by_their_stems(export, tmp_path):
    files = {"Zoë.v2.py": "", "ann.c8": "", "ann.docx": "", "bob.py.txt": "", "cy/": ""}
    assert [(name, len(own)) for name, own in read(export(files))] == [
        ("Zoë.v2", 1),
        ("ann", 2),
        ("bob", 1),
        ("cy", 0),
    ]
    (tmp_path / "ann.py").write_text("a")
    assert read(tmp_path / "ann.py") == [("ann", {"ann.py": "a"})]


def test_namesakes_stay_apart(export):
    files = {f"Ann_{number}_assignsubmission_file/bot.py": number for number in "12"}
    assert read(export(files)) == [("Ann", {"bot.py": "1"}), ("Ann", {"bot.py": "2"})]


def test_a_zip_writes_only_to_a_scratch_folder_that_goes(export, tmp_path):
    path = export({"../ann.py": "a", "/bob.py": "b", "..\\cy\\bot.py": "c"})
    with open_hand_ins(path) as (students, _):
        [scratch] = {file.parent for student in students for file in student.files.values()}
        assert [student.name for student in students] == ["ann", "bob", "cy"]
    assert not scratch.exists()
    assert list(tmp_path.iterdir()) == [path]


def test_a_zip_past_the_limit_is_refused(export, monkeypatch):
    monkeypatch.setattr(unpacking, "BYTES_LIMIT", 2_000_000)
    with pytest.raises(ValueError, match="unpacks to over 2 MB"):
        read(export({"ann.py": "#" * 2_000_001}))


def test_a_students_bad_zip_is_that_students_fault_alone(export):
    files = {"ann.zip": "no zip", "bob.py": "", "cy.zip": zipped({"big": bytes(50_000_001)})}
    with open_hand_ins(export(files)) as ((ann, bob, cy), _):
        assert "'ann.zip' cannot be unpacked" in ann.fault
        assert not bob.fault
        assert "over 50 MB" in cy.fault


@pytest.mark.parametrize("path", ["", "no/such", "~nobody-here", None])
def test_a_path_that_leads_nowhere_is_refused(path):
    with pytest.raises(ValueError, match=r"is not a folder, a zip or a file|path must be"):
        read(path)


def tarred(files, **links):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
        for name, kind in links.items():
            member = tarfile.TarInfo(f"ann/{name}")
            member.type, member.linkname = kind, "../bob/bot.py"
            archive.addfile(member)
    return data.getvalue()


def test_a_tars_links_and_devices_are_passed_over_with_a_note(tmp_path):
    links = {"soft": tarfile.SYMTYPE, "hard": tarfile.LNKTYPE, "disk": tarfile.BLKTYPE}
    (tmp_path / "c.tgz").write_bytes(tarred({"../bob/bot.py": "b", "ann/bot.py": "a"}, **links))
    with open_hand_ins(tmp_path / "c.tgz") as ((ann, bob), _):
        assert (list(ann.files), list(bob.files)) == (["bot.py"], ["bot.py"])
        assert ann.notes == ["Passed over links or devices: soft, hard, disk."]


def test_a_tar_has_the_limits_of_a_zip(export):
    files = {"ann.tar": "no tar", "bob.tgz": tarred({"big": "#" * 50_000_001})}
    with open_hand_ins(export(files)) as ((ann, bob), _):
        assert ("cannot be unpacked" in ann.fault, "over 50 MB" in bob.fault) == (True, True)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Mar 9, 2026 1159 AM", "Mar 9, 2026 1201 PM"),
        ("Mar 9, 2026 1259 AM", "Mar 9, 2026 100 AM"),
        ("Sept 30, 2026 9_00 PM", "October 1, 2026 8_00 a.m."),
        ("31 December 2025 2300", "2 Jan 2026 0800"),
        ("2026-03-09 900", "2026-03-09 1000"),
    ],
)
def test_the_later_attempt_is_taken_however_its_date_is_spelt(export, earlier, later):
    files = {f"1-5 - Ann - {later}/bot.py": "new", f"1-5 - Ann - {earlier}/bot.py": "old"}
    assert read(export(files)) == [("Ann", {"bot.py": "new"})]


def test_attempts_that_cannot_be_ordered_are_not_guessed_at(export):
    files = {f"1-5 - Ann - {day} 2026 900/bot.py": "" for day in ("03.04", "04.03")}
    with open_hand_ins(export(files)) as ([ann], _):
        assert (ann.files, ann.undecided) == ({}, True)


def test_canvas_has_entries_with_no_file_and_zips_with_a_helper_beside(export):
    files = {"ann_1_text.html": "t", "bo_LATE_2_link.html": "l", "cy_3_8_helper.py": "h"}
    assert read(export(files | {"cy_3_7_work.zip": zipped({"work/bot.py": "a"})})) == [
        ("ann", {"text.html": "t"}),
        ("bo", {"link.html": "l"}),
        ("cy", ANN),
    ]


def test_blackboards_receipt_says_where_a_users_name_starts(export):
    files = {
        f"HW_{user}_attempt_2026-03-01-09-00-00.txt": f"Name: Lee ({user})\n"
        for user in ("s_ann", "s_bo")
    }
    assert [name for name, _ in read(export(files))] == ["s_ann", "s_bo"]


def is_bot(name, path):
    return name.endswith(".py") and "def bot" in path.read_text()


def open_bots(path):
    with open_hand_ins(path, is_bot, ["bot"]) as (students, notes):
        return {student.name: sorted(student.files) for student in students}, notes


@pytest.mark.parametrize(
    ("code", "sent", "found"),
    [
        ("np.load('weights.npy')", "weights-2.npy", "weights.npy"),
        ('PPO.load("model")', "model-0f8fad5b-d9cb-469f-a165-70867728950e.pt", "model.pt"),
        ("open('level-1.txt')", "level-1.txt", "level-1.txt"),
        ("open('level-1.txt')", "level-1-1.txt", "level-1.txt"),
        ("open(f'level-{n}.txt')", "level-1.txt", "level-1.txt"),
    ],
)
def test_canvas_data_gets_the_name_that_the_code_asks_for(export, code, sent, found):
    files = {"ann_1_11_bot-1.py": code, f"ann_1_12_{sent}": ""}
    with open_hand_ins(export(files)) as ([ann], _):
        assert sorted(ann.files) == ["bot.py", found]
        assert bool(ann.notes) == (sent != found)


def test_no_upload_is_lost_to_another_of_its_name(export):
    files = {"ann_1_11_bot.py": "1", "ann_1_12_bot-1.py": "2", "ann_1_13_bot-2.py": "3"}
    expected = {"bot.py": "3", "earlier/bot.py": "2", "earlier/earlier/bot.py": "1"}
    assert read(export(files)) == [("ann", expected)]


@pytest.mark.parametrize(
    ("code", "inside", "found"),
    [
        ("PPO.load('model')", "data", "model.zip"),
        ("PPO.load(NAME)", "policy.pth", "model.zip"),
        ("open('w.txt')", "w.txt", "w.txt"),
        ("import helper", "helper.py", "helper.py"),
    ],
)
def test_an_archive_that_the_code_loads_whole_stays_packed(export, code, inside, found):
    model = zipped({inside: ""})
    own_zip = zipped({"bot.py": code, "model.zip": model})
    files = {"ann/bot.py": code, "ann/model.zip": model, "bo.zip": own_zip}
    students, _ = open_bots(export(files))
    assert students == {"ann": ["bot.py", found], "bo": ["bot.py", found]}


@pytest.mark.parametrize(
    ("name", "student", "student_id"),
    [
        ("Default group_assignsubmission_file/bot.py", "Default group", ""),
        ("1-5 - Ann Lee-Ray- Mar 1, 2026 900 AM - bot 2026.py", "Ann Lee-Ray", "1"),
        ("1-5 - Ann - Mar 1, 2026 900 AM - bot 2026.py", "Ann", "1"),
        ("1-5 - alee - Ann Lee - 1 mars 2026 0900/bot.py", "Ann Lee", "alee"),
        ("HW_alee_intento_2026-03-01-09-00-00_bot.py", "alee", "alee"),
        ("Lee, Ann(alee)_Submission attachment(s)_my bot_2.py", "Lee, Ann(alee)", "alee"),
        ("jose\u0301_3_15_bot.py", "jos\u00e9", "3"),
    ],
)
def test_a_sites_name_gives_the_student_in_a_class_and_alone(export, name, student, student_id):
    path = export({name: ""})
    with zipfile.ZipFile(path) as archive:
        archive.extractall(path.parent / "class")
    for given in (path, path.parent / "class" / name.split("/")[0]):
        with open_hand_ins(given) as ([work], _):
            assert (work.name, work.id, len(work.files)) == (student, student_id, 1)


def test_an_unknown_layout_is_said_once_and_plain_names_are_not(export):
    students, [note] = open_bots(export({"Ann Lee - bot.py": "", "Bo Ray - bot.py": ""}))
    assert len(students) == 2
    assert "'Ann Lee - bot.py' fit no course site's layout" in note
    assert open_bots(export({"ann_lee.py": "", "s123456/bot.py": ""}))[1] == []


@pytest.mark.parametrize("other", ["old.py", "bot (2).py", "Copy of bot.py", "backup/bot.py"])
def test_a_draft_beside_the_usual_file_is_no_classmate(export, other):
    students, notes = open_bots(export({"bot.py": "def bot", other: "def bot"}))
    assert (list(students), notes) == (["class"], [])


@pytest.mark.parametrize("other", ["bob.py", "bob_bot.py", "bob/bot.py", "s4711.py"])
def test_a_classmate_beside_the_usual_file_makes_a_class_and_a_note(export, other):
    students, [note] = open_bots(export({"bot.py": "def bot", other: "def bot"}))
    assert len(students) == 2
    assert "read as a class" in note
