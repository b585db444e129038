def test_students_copies_hold_no_answers_and_edits_are_kept(cli, tmp_path):
    assert cli("lessons", tmp_path)[0] == 0
    lessons = sorted(tmp_path.iterdir())
    assert len(lessons) == 4
    assert not any(secret in path.read_text("utf-8") for path in lessons for secret in ("# answer", "For the tutor"))

    lessons[0].write_text("my work")
    code, out, err = cli("lessons", tmp_path)
    assert (code, out, lessons[0].read_text()) == (0, "", "my work")
    assert f"{lessons[0]} differs" in err


def test_solutions_come_with_the_guide(cli, tmp_path):
    cli("lessons", tmp_path, "--solutions")
    assert {"1-hype-gap-solutions.ipynb", "tutor-guide.md", "class-results.ipynb"} < {
        p.name for p in tmp_path.iterdir()
    }
