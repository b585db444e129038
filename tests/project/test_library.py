from papereval.project.library import expand


def test_a_list_of_links_becomes_its_links_and_a_paper_stays_a_paper(tmp_path):
    links = "# This week\r\n\r\n- arxiv.org/abs/1708.05894\r\n10.1101/2025.06.03.657651\r\nhttps://example.org/a\r\n"
    (tmp_path / "a-links.txt").write_bytes(links.encode("utf-16"))
    (tmp_path / "b-paper.txt").write_text("A title\n\nSee\narXiv:1708.05894\nfor more.")
    (tmp_path / "README.md").write_text("Not a paper.")
    listed = ["arxiv.org/abs/1708.05894", "10.1101/2025.06.03.657651", "https://example.org/a"]
    assert expand([tmp_path / "a-links.txt"]) == listed
    assert expand([tmp_path]) == [*listed, tmp_path / "b-paper.txt"]
