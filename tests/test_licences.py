"""The package says what it holds."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.licenses import canonicalize_license_expression

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
NOTICES = sorted((ROOT / "models" / "notices").glob("*.md"))
NAMES = {"MIT": "MIT", "CC BY-SA 4.0": "CC-BY-SA-4.0", "Apache License 2.0": "Apache-2.0"}


@pytest.mark.parametrize("notice", NOTICES, ids=lambda path: path.name)
def test_each_notice_gives_a_licence_that_the_package_declares(notice):
    text = " ".join(notice.read_text(encoding="utf-8").split())
    given = re.findall(rf"under (?:the )?(?:project's )?\[?({'|'.join(NAMES)})", text)
    assert given and {NAMES[name] for name in given} <= set(PROJECT["license"].split(" AND "))


def test_the_notices_and_the_apache_licence_ship():
    shipped = [path for files in PROJECT.get("license-files", ()) for path in ROOT.glob(files)]
    assert set(NOTICES) <= set(shipped)
    assert any("Version 2.0, January 2004" in path.read_text(encoding="utf-8") for path in shipped)


def test_the_build_takes_the_expression():
    assert canonicalize_license_expression(PROJECT["license"]) == PROJECT["license"]
