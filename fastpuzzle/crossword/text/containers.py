"""XML and zip files from strangers: nothing in one is expanded without limit, or fetched."""

import io
import re
import zlib
from html.entities import name2codepoint
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from fastpuzzle.errors import PuzzleError


def parse_xml(data: bytes) -> Element:
    """The tree, with namespaces left as plain attributes, so that it is written back as it came."""

    def refuse(*_: Any) -> NoReturn:
        raise PuzzleError("its XML declares entities, which are never expanded")

    def as_number(entity: re.Match[bytes]) -> bytes:  # real files use HTML's names, such as nbsp
        code = name2codepoint.get(entity[1].decode())
        return b"&#%d;" % code if code else entity[0]

    parser, tree = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler = tree.data
    parser.EntityDeclHandler = parser.SkippedEntityHandler = parser.AttlistDeclHandler = refuse
    try:
        parser.Parse(re.sub(rb"&(\w+);", as_number, data.lstrip()), True)
    except expat.ExpatError as error:
        raise PuzzleError(f"damaged XML: {error}") from None
    return tree.close()


def unzipped(data: bytes, limit: int) -> dict[str, bytes]:
    """Each member by its name, if together they have no more than `limit` bytes."""
    import zipfile

    try:
        archive, members = zipfile.ZipFile(io.BytesIO(data)), {}
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise PuzzleError(f"unpacked, it is larger than the limit of {limit:,} bytes")
        for member in archive.infolist():
            # The library unpacks the other methods whole, whatever size is asked for.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise PuzzleError("its zip archive is not packed in the usual way, by deflating")
            members[member.filename] = archive.open(member).read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise PuzzleError(f"damaged zip archive: {str(error)[:200]}") from None
    return members


def zipped(members: dict[str, bytes]) -> bytes:
    import zipfile

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
