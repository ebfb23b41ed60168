"""Makes a site, with MkDocs, of Markdown that is written to be read in the repository."""

import hashlib
import logging
import os
import re
import shutil
from pathlib import Path

from mkdocs.structure.files import File

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DOCS = ROOT / "docs"
# A link to a file, as its text, its path and its anchor. Code is matched too, so that it can be passed over.
LINK = re.compile(r"```.*?```|\[([^\]\n]*)\]\((?!\w+:|#)([^)#\s]+)(#[^)]*)?\)", re.S)

log = logging.getLogger("mkdocs.hooks")


def links(text):
    return [(title, path) for title, path, _ in LINK.findall(text) if path]


def site_path(source):
    """Where a file of the repository is in the site. One that is neither a page nor a picture is shown as text."""
    path = source.relative_to(DOCS) if DOCS in source.parents else "repository" / source.relative_to(ROOT)
    return str(path) + ("" if path.suffix in (".md", ".jpg", ".png", ".svg", ".webp", ".gif") else ".txt")


def on_config(config):
    """Each heading of the index is a tab, and each link below it a page. The reference's index lists its own pages."""
    index = (DOCS / "README.md").read_text("utf-8")
    listed = {path for _, path in links(index)}
    topics = [
        {title: path}
        for title, path in links((DOCS / "reference.md").read_text("utf-8"))
        if path.startswith("reference/") and path not in listed
    ]

    def entry(title, path):
        return {title: [{"Index": path}, *topics] if path == "reference.md" else site_path((DOCS / path).resolve())}

    config["nav"] = [{"Home": "README.md"}] + [
        {section.splitlines()[0]: [entry(*link) for link in links(section)]} for section in index.split("\n## ")[1:]
    ]


def on_files(files, config):
    def add(source, path):
        file = File(path, str(DOCS), config["site_dir"], use_directory_urls=False)
        file.abs_src_path = str(source)
        files.append(file)
        return file

    # Whatever the pages link to comes along, even from outside docs/.
    pages = list(files.documentation_pages())
    for page in pages:
        source = Path(page.abs_src_path)
        for _, path in links(source.read_text("utf-8")):
            target = (source.parent / path).resolve()
            if target.is_file() and not files.get_file_from_path(site_path(target)):
                file = add(target, site_path(target))
                pages += [file] if file.is_documentation_page() else []
    add(ROOT / "client/public/icon.svg", "icon.svg")
    add(HERE / "manual.css", "manual.css")
    add(HERE / "search.js", "search.js")
    return files


def on_nav(nav, config, files):
    for page in files.documentation_pages():
        if page.page not in nav.pages and not page.src_uri.startswith("repository/"):
            log.warning("docs/%s is not listed in docs/README.md", page.src_uri)


def indent_lists(markdown):
    """GitHub wants an item's later lines under its text, and MkDocs wants them four spaces in."""

    def indent(match):
        if not match[1] or re.match(r".*\n    - ", match[0]):  # code, or a list that suits both
            return match[0]
        return re.sub(r"\n(?= )", "\n" + " " * (4 - len(match[1])), match[0])

    return re.sub(r"^```(?s:.*?)^```|^(- |\d+\. ).*(?:\n+ .*)+", indent, markdown, flags=re.M)


def on_page_markdown(markdown, page, config, files):
    def relink(match):
        if not match[2]:
            return match[0]
        target = (Path(page.file.abs_src_path).parent / match[2]).resolve()
        if target.is_dir():  # a site has no page for a folder
            return match[1]
        path = os.path.relpath(site_path(target), os.path.dirname(page.file.src_uri) or ".")
        return f"[{match[1]}]({path}{match[3] or ''})"

    return LINK.sub(relink, indent_lists(markdown))


def on_post_page(html, page, config):
    """The server's content security policy forbids inline scripts, so each of the theme's moves to a file."""
    top = "../" * page.file.src_uri.count("/")

    def move(match):
        name = f"assets/{hashlib.sha256(match[1].encode()).hexdigest()[:12]}.js"
        Path(config["site_dir"], name).write_text(match[1], "utf-8")
        return f'<script src="{top}{name}"></script>'

    html = re.sub(r"<script>(.*?)</script>", move, html, flags=re.S)
    return html.replace("</head>", f'<script src="{top}search.js"></script></head>', 1)


def on_post_build(config):
    """The server keeps the site in memory, so leave out what it never uses, such as other languages' search."""
    site = Path(config["site_dir"])
    shutil.rmtree(site / "assets/javascripts/lunr", ignore_errors=True)
    for file in [*site.rglob("*.map"), *site.glob("sitemap.*"), site / "404.html"]:
        file.unlink()
