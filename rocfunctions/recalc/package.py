"""The zip archive that an .xlsx file is: opened within limits, and copied with some parts replaced."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from operator import itemgetter
from pathlib import Path
from posixpath import join, normpath, split
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

from tqdm import tqdm

from rocfunctions.errors import RocError
from rocfunctions.files import zipped

MAX_BYTES = 1_000_000_000  # unpacked; a full sheet of ten columns is about 400 MB
MAX_PACKING = 200  # real workbooks unpack to at most about 30 times their size
PROGRESS: dict[str, Any] = {"delay": 2, "leave": False, "disable": None}  # for long work, on a terminal
_SMALL = 20_000_000  # below this, packing does not matter
_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"


class Package:
    def __init__(self, source: Path | str | bytes) -> None:
        if not isinstance(source, bytes) and Path(source).stat().st_size > MAX_BYTES:
            raise RocError(f"It is larger than {MAX_BYTES / 1e6:,.0f} MB, which is the limit.")
        content = source if isinstance(source, bytes) else Path(source).read_bytes()
        if content.startswith(_OLD_OR_ENCRYPTED):
            raise RocError("It is locked with a password, or is an old .xls file. Save it as a plain .xlsx.")
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self.entries = {entry.filename.lower(): entry for entry in self._archive.infolist()}
        unpacked = sum(entry.file_size for entry in self._archive.infolist())
        if unpacked > min(MAX_BYTES, max(_SMALL, MAX_PACKING * len(content))):
            raise RocError(
                f"It unpacks to {unpacked / 1e6:,.0f} MB. The limit is {MAX_BYTES / 1e6:,.0f} MB, "
                f"and {MAX_PACKING} times the size of the file."
            )

    def stream(self, part: str, label: str) -> Iterator[ElementTree.Element]:
        """A long part's elements, as each one ends."""
        entry = self.entries[part]
        with tqdm.wrapattr(self._archive.open(entry), "read", entry.file_size, desc=label, **PROGRESS) as xml:
            yield from map(itemgetter(1), ElementTree.iterparse(xml))

    def xml(self, part: str) -> ElementTree.Element:
        return ElementTree.fromstring(self.read(part))

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part points to, by relationship id. Part names are in lower case."""
        folder, name = split(part)
        listing = join(folder, "_rels", f"{name}.rels")
        links = (link.attrib for link in (self.xml(listing) if listing in self.entries else ()))
        targets = {link["Id"]: unquote(link["Target"]) for link in links if link["Type"].endswith(f"/{kind}")}
        return {key: normpath(join("/", folder, path)).lower().lstrip("/") for key, path in targets.items()}

    def read(self, part: str) -> bytes:
        return self._archive.read(self.entries[part])

    def packed(self, parts: Mapping[str, bytes]) -> bytes:
        return zipped({self.entries[part].filename: content for part, content in parts.items()})
