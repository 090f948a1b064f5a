"""The links of a static site."""

import re


def dead_links(site):
    """Those to a file that is missing, or to a place that its page lacks."""
    pages = {page.resolve(): page.read_text() for page in site.rglob("*.html")}
    dead = []
    for page, text in pages.items():
        for link in [] if page.parent.name == "files" else re.findall(LINK, text):
            path, _, place = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            if not target.is_file() or (place and f'id="{place}"' not in pages[target]):
                dead.append((page, link))
    return dead


LINK = r'(?:href|src|data-page)="(?!https:)([^"]*)"'
