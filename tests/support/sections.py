from papereval.papers.paper import Paper, Section


def paper_of(**texts):
    """A paper with exactly these sections and characters: `paper_of(methods="...", results="...")`."""
    sections, start = [], 0
    for kind, text in texts.items():
        sections.append(Section(heading=kind.title(), kind=kind, start=start, end=start + len(text)))
        start += len(text) + 1
    return Paper(id="test", title="", text="\n".join(texts.values()), sections=tuple(sections))
