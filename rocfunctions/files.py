"""Finding the files that ship with the package, and writing users' files safely."""

import errno
import io
import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rocfunctions.errors import RocError

_PACKAGE = Path(__file__).resolve().parent


def shipped(folder: str) -> Path:
    """`addin` or `workbook_templates`: inside the package in a wheel, beside it in a checkout."""
    return _PACKAGE / folder if (_PACKAGE / folder).is_dir() else _PACKAGE.parent / folder


def copy_templates(folder: Path) -> dict[str, bool]:
    """Each shipped workbook and sample by name, and whether it was copied: none is overwritten."""
    make_folder(folder)
    sources = sorted(shipped("workbook_templates").glob("[!.~]*.*"))  # not a spreadsheet's lock files
    return {source.name: write_if_absent(folder / source.name, source.read_bytes()) for source in sources}


def zipped(parts: Mapping[str, bytes | str]) -> bytes:
    """An archive without dates, so that the same parts always give the same bytes."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(ZipInfo(name), part, ZIP_DEFLATED)
    return content.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def figure_mark(stem: str) -> str:
    """What a figure's file says of itself. A copy under another name is the user's, and no longer matches."""
    return f"rocfunctions figure {stem}."


def our_figures(folder: Path) -> list[Path]:
    """The figures that an earlier report wrote there."""
    images = sorted(
        path for ending in ("png", "svg") for path in folder.glob(f"*.{ending}") if path.is_file()
    )
    return [path for path in images if figure_mark(path.stem).encode() in _start_of(path)]


def _start_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(4096)
    except OSError:
        return b""


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RocError(f"Cannot use {folder} as a folder: {reason_of(error)}") from error


def refuse_to_replace(path: Path) -> None:
    """Stop, before any long work, if writing `path` would destroy something."""
    if os.path.lexists(path):
        raise RocError(f"{path} already exists. Choose another name, or add --force to replace it.")


def check_ending(path: Path, ending: str) -> None:
    if path.suffix.lower() != ending:
        program = "Word" if ending == ".docx" else "Excel"
        raise RocError(f"The name {path} must end in {ending}, or {program} will not open it.")


def check_writable(path: Path) -> None:
    """By trying it, since on Windows `os.access` calls every folder writable."""
    try:
        (probe := _spare_name(path, "partial")).touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise _not_written(path, error) from error


def write_if_absent(path: Path, content: bytes) -> bool:
    """Returns whether it was written."""
    if is_new := not os.path.lexists(path):
        write_atomically(path, content)
    return is_new


def write_atomically(
    path: Path, content: bytes, *, replace: bool = False, private_as: Path | None = None
) -> None:
    write_all_or_none({path: content}, replace=replace, private_as=private_as)


def write_all_or_none(
    files: Mapping[Path, bytes],
    *,
    outdated: Iterable[Path] = (),
    replace: bool = False,
    private_as: Path | None = None,
) -> None:
    """Write every file and delete the `outdated`, or else change nothing.

    An existing file is kept unless `replace` is set. None is more readable than `private_as`, their source.
    """
    drafts = {path: _spare_name(path, "partial") for path in files}
    changed = [*(path for path in outdated if path not in files), *files]
    set_aside = []
    with ExitStack() as undo:
        try:
            for path, content in files.items():
                drafts[path].touch(exist_ok=False)  # not by tempfile, whose files only their owner can read
                undo.callback(drafts[path].unlink, missing_ok=True)
                _set_permissions(drafts[path], path, private_as)
                drafts[path].write_bytes(content)
            for path in changed:
                if not replace:
                    refuse_to_replace(path)
                if path.is_file() and len(changed) > 1:  # a lone file is replaced in one step
                    set_aside.append(path.replace(_spare_name(path, "old")))
                    undo.callback(set_aside[-1].replace, path)
                if path in drafts:
                    drafts[path].replace(path)
                    if len(changed) > 1:
                        undo.callback(path.unlink)
        except OSError as error:
            raise _not_written(path, error) from error
        undo.pop_all()
    for old in set_aside:
        old.unlink()


def _spare_name(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name[:40]}.{os.urandom(4).hex()}.{ending}")


def _set_permissions(draft: Path, path: Path, private_as: Path | None) -> None:
    own = draft.stat()
    mode = path.stat().st_mode if path.is_file() else own.st_mode
    if private_as is not None:
        source = private_as.stat()
        mode &= source.st_mode | 0o700
        if own.st_gid != source.st_gid:  # the draft's group are strangers to the source
            mode &= 0o707 | (source.st_mode & 0o007) << 3
    draft.chmod(mode & 0o777 | 0o200)


def _not_written(path: Path, error: OSError) -> RocError:
    return RocError(f"Cannot write {path}: {reason_of(error)}")


def unusable(error: OSError) -> str:
    """The message for a file's failure that nothing has explained more closely."""
    return f"Cannot use {error.filename or 'a file'}: {reason_of(error)}"


def reason_of(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full. Free some space, and try again."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "permission was denied. Close the file if it is open, or save in another folder."
    return f"{error.strerror or error}."
