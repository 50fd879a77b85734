#!/usr/bin/env python3
"""Turns the pages of docs/ into widgets, for the window that F1 opens.

usage: make-manual.py CMARK SOURCE_ROOT OUTPUT_FOLDER

Writes PAGE.ui for each page, and `contents`: a line for each page with its name, title and words,
apart by tabs. The pages come in the order of the README's table, and any others after them.
"""

import re
import subprocess
import sys
import xml.etree.ElementTree as ET
from html import escape
from pathlib import Path

RESOURCES = "resource:///org/halfarrow/Halfarrow/manual/"
SPANS = {"strong": "b", "emph": "i", "code": "tt"}
HEADING_STYLES = {"1": "title-1", "2": "title-3"}


def read(cmark: str, page: Path) -> ET.Element:
    tree = subprocess.check_output([cmark, "--to", "xml", "--extension", "table", page])
    root = ET.fromstring(tree)
    for node in root.iter():
        node.tag = node.tag.partition("}")[2]
    return root


def words(node: ET.Element) -> str:
    if len(node):
        gap = "" if node.tag in ("paragraph", "heading", "table_cell") else " "
        return gap.join(map(words, node))
    return node.text or " "


def anchor(heading: ET.Element) -> str:
    """The name that links use, by the rule of the common Markdown viewers."""
    return re.sub(r"[^\w\- ]", "", words(heading).lower()).replace(" ", "-")


def markup(node: ET.Element) -> str:
    if node.tag in ("softbreak", "linebreak"):
        return " " if node.tag == "softbreak" else "\n"
    inside = "".join(map(markup, node)) if len(node) else escape(node.text or "")
    if node.tag in SPANS:
        return f"<{SPANS[node.tag]}>{inside}</{SPANS[node.tag]}>"
    target = node.get("destination", "")
    # A link to a file that is no page would lead nowhere once installed.
    if node.tag == "link" and re.match(r"https?:|#|[\w-]+\.md", target):
        return f'<a href="{escape(target)}">{inside}</a>'
    return inside


def widget(kind: str, style: str, *children: ET.Element, **properties: object) -> ET.Element:
    made = ET.Element("object", {"class": kind})
    for name, value in properties.items():
        ET.SubElement(made, "property", name=name.replace("_", "-")).text = str(value)
    if style:
        ET.SubElement(ET.SubElement(made, "style"), "class", name=style)
    for child in children:
        ET.SubElement(made, "child").append(child)
    return made


def label(text: str, style: str = "", **more: object) -> ET.Element:
    usual = {"use_markup": 1, "wrap": 1, "wrap_mode": "word-char", "xalign": 0, "yalign": 0}
    made = widget("GtkLabel", style, **usual, **more, label=text)
    if "<a href" in text:
        ET.SubElement(made, "signal", name="activate-link", handler="follow_link", swapped="yes")
    return made


def column(blocks: ET.Element, spacing: int = 12) -> ET.Element:
    return widget("GtkBox", "", *map(block, blocks), orientation="vertical", spacing=spacing)


def grid(rows: list[list[ET.Element]], style: str, **properties: object) -> ET.Element:
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            place = ET.SubElement(cell, "layout")
            ET.SubElement(place, "property", name="row").text = str(y)
            ET.SubElement(place, "property", name="column").text = str(x)
    return widget("GtkGrid", style, *(cell for row in rows for cell in row), **properties)


def table(node: ET.Element) -> ET.Element:
    rows = [
        [label(markup(cell), "heading" if row.tag == "table_header" else "") for cell in row]
        for row in node
    ]
    return grid(rows, "manual-table")


def listing(node: ET.Element) -> ET.Element:
    rows = []
    for number, item in enumerate(node, int(node.get("start", "1"))):
        mark = f"{number}." if node.get("type") == "ordered" else "•"
        rows.append([widget("GtkLabel", "", label=mark, xalign=1, yalign=0), column(item, 6)])
    return grid(rows, "", row_spacing=6, column_spacing=9)


def block(node: ET.Element) -> ET.Element:
    if node.tag == "heading":
        style = HEADING_STYLES.get(node.attrib["level"], "title-4")
        return label(markup(node), style, name=anchor(node), margin_top=12)
    if node.tag == "code_block":
        return label(escape((node.text or "").rstrip()), "manual-code", selectable=1)
    if node.tag == "table":
        return table(node)
    if node.tag == "list":
        return listing(node)
    if node.tag == "block_quote":
        return column(node)
    if [child.tag for child in node] == ["image"]:
        file = RESOURCES + node[0].attrib["destination"]
        return widget("GtkPicture", "", file=file, alternative_text=words(node[0]))
    return label(markup(node))


def main() -> None:
    cmark, root, output = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    listed = re.findall(r"^\| \[.*?\]\((docs/.*?\.md)\)", (root / "README.md").read_text("utf-8"), re.M)
    contents = ""
    for page in dict.fromkeys([root / name for name in listed] + sorted(root.glob("docs/*.md"))):
        document = read(cmark, page)
        interface = ET.Element("interface")
        interface.append(column(document))
        interface[0].set("id", "page")
        ET.ElementTree(interface).write(output / f"{page.stem}.ui", encoding="utf-8")
        contents += f"{page.stem}\t{words(document[0])}\t{' '.join(words(document).split())}\n"
    (output / "contents").write_text(contents, "utf-8")


if __name__ == "__main__":
    main()
