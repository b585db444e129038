from papereval.report.changes import Entry, compare


def paper(name, content="1", outcome="Honest", method="offline 1", status="done"):
    return Entry(f"{name}{content}", name, outcome, status, name, method)


def test_each_change_is_put_down_to_its_cause():
    before = [paper(name) for name in ("same", "revised", "reread", "corrected", "dropped")]
    before.append(paper("retried", status="failed"))
    after = [
        paper("same"),
        paper("revised", content="2", outcome="Reasonable"),
        paper("reread", outcome="Overhyped", method="offline 2"),
        paper("corrected", outcome="Underhyped"),
        paper("retried"),
        paper("broken", status="failed"),
        paper("waiting", status="undecided"),
    ]
    changes = compare(before, after)
    assert [(change.after.title, change.cause) for change in changes.changed] == [
        ("revised", "the paper"),
        ("reread", "the method"),
        ("corrected", "a person's decision"),
    ]
    names = [
        [entry.title for entry in group] for group in (changes.new, changes.failed, changes.undecided, changes.gone)
    ]
    assert names == [["retried", "waiting"], ["broken"], ["waiting"], ["dropped"]]


def test_a_renamed_paper_is_neither_new_nor_gone():
    assert not any(compare([paper("old")], [paper("old")._replace(name="renamed")]))
