"""Zip files from strangers, which are never unpacked without a limit."""

import io
import zlib

from fastpuzzle.errors import PuzzleError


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
