import json

import pytest
from django.core.management import call_command

from tests.documents import DRAG
from tests.running import Site

TEXT = json.dumps({**DRAG, "title": "Côte"}, indent=1, ensure_ascii=False)


def test_it_needs_no_database_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "drag.json").write_text(json.dumps(DRAG))
    result = Site(tmp_path).manage("checkmap", "drag.json")
    assert (result.returncode, result.stdout.split(".")[0]) == (0, "Drag is playable")
    assert [path.name for path in tmp_path.iterdir()] == ["drag.json"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, capsys, encoding):
    (file := tmp_path / "map.txt").write_bytes(
        f"\n{TEXT}\n\n".replace("\n", " \r\n").encode(encoding)
    )
    call_command("checkmap", file, "--json")
    report = json.loads(capsys.readouterr().out)
    assert (report["document"]["title"], report["analysis"]["par"]) == ("Côte", [4, 4, 4])


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (None, "unreadable"),
        ("", "empty_file"),
        (TEXT[:-1], "not_json"),
        ("[" * 99_999, "not_json"),
        (" " * 2**21, "too_large"),
        (json.dumps({**DRAG, "size": [float("nan"), 1]}), "malformed_map"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_bad_file_exits_with_1_and_its_cause(tmp_path, capsys, content, code):
    if content is not None:
        (tmp_path / "map").write_text(content)
    with pytest.raises(SystemExit, match="1"):
        call_command("checkmap", tmp_path / "map", "--json")
    assert json.loads(capsys.readouterr().out)["problems"][0]["code"] == code
