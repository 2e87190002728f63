"""The command line, and the INI as people write it."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from support.program import MOSHBOX, ROOT, listed, moshbox

CLEAN = "[mosh]\nblock_size = 24\nsoften = on\n[look glyphs]\nink = #00ff80\n[trigger big-red]\ngpio = 22\ngesture = bloom, melt\n"
COMMANDS = "run render check list status press release look snapshot record tune doctor bench".split()


def printed(folder, text):
    (folder / "a.ini").write_bytes(text.encode())
    return moshbox("check", folder / "a.ini", "--print").stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_a_manual_entry(name):
    assert moshbox(name, "--help").stdout.startswith(f"usage: moshbox {name}")
    assert "unknown option" in moshbox(name, "--nonsense", status=2).stderr
    assert re.search(rf"^  {name} ", moshbox("--help").stdout, re.M)
    assert re.search(rf"^\.B[IR]? .*\b{name}\b", (ROOT / "man/moshbox.1").read_text(), re.M)


def test_the_version_is_the_packages():
    assert f"({moshbox('--version').stdout.split()[1]})" in (ROOT / "debian/changelog").read_text().splitlines()[0]


@pytest.mark.parametrize("change", [
    str.upper,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("\n", "\n\t  "),
    lambda text: text.replace("\n", "  ; a note\n"),
    lambda text: text.replace("\n", " # a note\n"),
    lambda text: text.replace(" = ", "\u00a0=\u00a0").replace("[", "[ ").replace("]", " ]"),
    lambda text: re.sub(r"= (.*)", r'= "\1"', text),
    lambda text: re.sub(r"= (.*)", r": “\1” ;", text),
    lambda text: "; " + "seed = 9 " * 2000 + "\n" + text.rstrip(),
])
def test_every_way_of_saving_gives_the_same_settings(tmp_path, change):
    assert printed(tmp_path, change(CLEAN)) == printed(tmp_path, CLEAN) != printed(tmp_path, "")


def test_what_is_printed_reads_back(tmp_path):
    first = printed(tmp_path, CLEAN + f"[gesture mine]\nbase = melt\nabout = 'a; b'\nfolder = my pictures\npicture.look = {ROOT}/examples/ripple.frag\n")
    assert printed(tmp_path, first) == first and f"folder = {tmp_path}/my pictures" in first


@pytest.mark.parametrize("text, message", [
    ("[display]\nrotate = 45", "a.ini:2: [display] rotate = 45: choose 0, 90, 180 or 270"),
    ("[motion]\ngain = 1,5", "a decimal point and no comma"),
    ("[mosh]\nblok_size = 8", "did you mean block_size?"),
    ("[mosh]\nrecover = 8", "did you mean recover"),
    ("[mosh]\nparallax = 1", "belongs in [motion]"),
    ("[msoh]\nseed = 1", "a.ini:1: [msoh]: unknown section; did you mean mosh?"),
    ("seed = 1", "under a [SECTION]"),
    ("[mosh]\nseed 1", "write KEY = VALUE"),
    ("[trigger]", "write [trigger NAME]"),
    ("[trigger t]\ngesture = mosh, blom", "did you mean bloom?"),
    ("[gesture a]\nblock_size = 9", "did you mean mosh.block_size?"),
    ("[gesture a]\nsafety.flash_limit = off", "only the live keys"),
    ("[gesture a]\nbase = b\n[gesture b]\nbase = a", "based on itself"),
    ("[picture]\nlook = mosiac", "did you mean mosaic?"),
    ("[picture]\nlook = gone.frag", "gone.frag: No such file"),
    ("[look mosaic]\nsize = 0", "from 2 to 240"),
    ("[trigger t]\ngpio = 17\n[gpio]\nled = 17", "[gpio] led cannot have GPIO 17"),
])
def test_a_fault_is_named_once(tmp_path, text, message):
    (tmp_path / "a.ini").write_text(text)
    said = moshbox("check", tmp_path / "a.ini", status=1).stderr
    assert message in said and said.count("\n") == 1


def test_every_fault_is_reported_up_to_a_limit(tmp_path):
    (tmp_path / "a.ini").write_text("[mosh]\n" + "nonsense = 1\n" * 70000)
    assert len(moshbox("check", tmp_path / "a.ini", status=1).stderr.splitlines()) == 100


@pytest.mark.parametrize("make, cause", [
    (lambda path: None, "No such file"), (os.mkfifo, "pipe"), (os.mkdir, "folder"),
    (lambda path: path.write_bytes(b";" * (2**20 + 1)), "1 MB"), (lambda path: path.write_text(CLEAN, "utf-16"), "UTF-16"),
])
@pytest.mark.parametrize("name", ["check", "run"])
def test_a_file_that_cannot_be_an_ini(tmp_path, name, make, cause):
    make(tmp_path / "a.ini")
    assert cause in moshbox(name, "-c", tmp_path / "a.ini", status=1).stderr


def test_set_overrides_the_file(tmp_path):
    (tmp_path / "a.ini").write_text(CLEAN)
    assert "block_size = 32\n" in moshbox("check", tmp_path / "a.ini", "--print", mosh__block_size=32).stdout
    assert "SECTION.KEY=VALUE" in moshbox("check", tmp_path / "a.ini", "--set", "seed", status=1).stderr


def test_the_shipped_ini_shows_the_true_defaults(tmp_path):
    shipped = (ROOT / "etc/moshbox.ini").read_text()
    switched_on, count = re.subn(r"^;(?=\w)", "", shipped, flags=re.M)
    assert count > 20 and printed(tmp_path, switched_on) == printed(tmp_path, shipped)


def test_a_long_value_is_quoted_in_whole_characters():
    for padding in ("", "a", "aa"):
        assert "語: choose" in moshbox("check", status=1, mosh__recovery=padding + "語" * 60).stderr


def test_the_manual_lists_every_key():
    table = subprocess.run([Path(MOSHBOX).with_name("settings_manual")], capture_output=True, text=True, check=True).stdout
    assert (ROOT / "docs/settings.md").read_text().endswith(table), "run `make docs`"


def test_the_manual_shows_each_gesture_as_it_is():
    manual = (ROOT / "docs/gestures.md").read_text()
    sections = re.findall(r"^\[gesture .*\n(?:.+\n)*", (ROOT / "etc/gestures.ini").read_text(), re.M)
    assert len(sections) == len(listed("gesture")) and [s for s in sections if f"{s}```" not in manual] == []


def test_every_ini_in_the_docs_is_good(tmp_path):
    (tmp_path / "ripple.frag").write_bytes((ROOT / "examples/ripple.frag").read_bytes())
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    examples = [block for page in pages for block in re.findall(r"```ini\n(.*?)```", page.read_text(), re.S)]
    assert len(examples) > 10
    for example in examples:
        printed(tmp_path, example)


def test_bench_prints_a_table_to_paste():
    report = moshbox("bench").stdout
    rows = {cells[0]: cells[1:] for line in report.splitlines() if (cells := [cell.strip() for cell in line.split("|")[1:-1]])}
    assert all(float(ms) > 0 for name in ("mosh/mosh", "motion/refine", "whole frame, mosh") for ms in rows[name])
    assert re.search(r"board: .+\nrenderer: llvmpipe", report) and re.search(r"recommended: size = \d+x\d+", report)
