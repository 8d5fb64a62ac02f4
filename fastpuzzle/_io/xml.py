"""XML from strangers: nothing in it is expanded or fetched, and its tree has a bounded size."""

import re
from html.entities import name2codepoint
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from fastpuzzle.errors import PuzzleError

MOST_ELEMENTS, DEEPEST = 250_000, 100


def parse_xml(document: bytes | str) -> tuple[Element, dict[Element, int]]:
    """The root, and each element's line. Bytes are in the encoding that they declare.

    Namespaces are left as plain attributes, so that the tree is written back as it came.
    """
    parser = expat.ParserCreate("utf-8" if isinstance(document, str) else None)
    data = document.encode() if isinstance(document, str) else document
    tree, lines, path = TreeBuilder(), dict[Element, int](), list[str]()

    def start(tag: str, attributes: dict[str, str]) -> None:
        path.append(tag)
        lines[tree.start(tag, attributes)] = parser.CurrentLineNumber
        if len(path) > DEEPEST:
            raise PuzzleError(f"XML that is nested over {DEEPEST} deep is not read")
        if len(lines) > MOST_ELEMENTS:
            raise PuzzleError(f"XML with over {MOST_ELEMENTS:,} elements is not read")

    def refuse(*_: Any) -> NoReturn:
        raise PuzzleError("its XML declares entities, which are never expanded")

    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: tree.end(path.pop())
    parser.CharacterDataHandler, parser.buffer_text = tree.data, True
    parser.EntityDeclHandler = parser.SkippedEntityHandler = parser.AttlistDeclHandler = refuse
    try:
        parser.Parse(re.sub(rb"&(\w+);", _as_number, data.lstrip()), True)
    except PuzzleError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two: an odd encoding
        raise PuzzleError(f"damaged XML: {str(error)[:200]}") from None
    return tree.close(), lines


def _as_number(entity: re.Match[bytes]) -> bytes:
    """Real files use HTML's names, such as `&nbsp;`, without declaring them."""
    code = name2codepoint.get(entity[1].decode())
    return b"&#%d;" % code if code else entity[0]
