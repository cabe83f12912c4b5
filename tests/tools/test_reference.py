import re
from pathlib import Path

from tools.reference import reference

ROOT = Path(__file__).parents[2]


def test_the_tool_reference_is_current():
    assert (ROOT / "docs" / "tools.md").read_text(encoding="utf-8") == reference() + "\n"


def test_every_link_in_the_docs_leads_to_a_file():
    broken = [
        f"{page.name}: {target}"
        for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
        if not (page.parent / target).exists()
    ]
    assert broken == []
