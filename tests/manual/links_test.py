"""Each relative link in the manual leads to a file, and to a heading there if it names one."""

import re
import unittest
from pathlib import Path

from manual import PAGES, prose_of


def anchors_of(page: Path) -> list[str]:
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Links(unittest.TestCase):
    def test_each_link_resolves(self) -> None:
        links = [(page, link) for page in PAGES for link in re.findall(r"]\((?!https:)([^)]+)\)", prose_of(page))]
        self.assertTrue(links)
        for page, link in links:
            with self.subTest(page=page.name, link=link):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors_of(target))


if __name__ == "__main__":
    unittest.main()
