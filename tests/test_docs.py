"""The manual points only at what exists."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / it for it in re.findall(r"\]\((?!\w+:)([^)#]+)", text)]
    paths = re.findall(r"`((?:voice|grammars|scripts|tests)/[\w/.-]+)`", text)
    assert [it for it in (*links, *map(ROOT.joinpath, paths)) if not it.exists()] == []
