import papereval as pe
from papereval.project import notebooks


def test_only_a_copy_that_the_user_never_touched_is_renewed(tmp_path, monkeypatch):
    release = tmp_path / "release"
    release.mkdir()
    monkeypatch.setattr(notebooks, "FOLDER", release)
    project = pe.Project(tmp_path / "project")
    (project.folder / "theirs.ipynb").write_text("their own")
    for version in ("old", "new"):
        for name in ("edited", "untouched", "theirs"):
            (release / f"{name}.ipynb").write_text(version)
        notebooks.copy_notebooks(project)
        if version == "old":
            (project.folder / "edited.ipynb").write_text("my notes")
    copies = {path.stem: path.read_text() for path in project.folder.glob("*.ipynb")}
    assert copies == {"edited": "my notes", "untouched": "new", "theirs": "their own"}
