"""Reading and writing users' files, with errors that name the file, the cause and the remedy."""

import codecs
import errno
import os
import re
import secrets
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from ..errors import PaperEvalError, UsageError

MEGABYTE = 1_000_000

# The mark of UTF-32 begins with that of UTF-16, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE = 100_000
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]{0,20}m")  # in output that was piped from a terminal program
_UNDECODED = re.compile(r"[\udc80-\udcff]")
_AS_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_LATIN_PAGES = ("cp1252", "mac_roman", "cp1250", "cp850")
_OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "gb18030", "big5", "cp932", "cp949"]
# What a wrong Latin code page makes of words: a sign inside one, a capital after a small letter, a rare character.
_GARBLED = re.compile(
    r"[A-Za-z][‚„…†‡‰‹›¡-¬¯-´¶¸-¿÷˜™][a-z]|[a-z][À-ÞŠŒŽŸ]|[A-Z][šžœ][A-Z]|\s[ÒÔÐÑ][\sA-Za-z]|\d[ÐÑ]\d"
    r"|[\ufffdƒˆ¤¦¨¯¸˘˙˚˛˝ˇ◊∫∂∏\uf8ff\u2500-\u25a0]"
)


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise UsageError(f"Expected the path of a file, not {path!r:.80}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on names like "~$book.xlsx"


def check_size(size: int, name: str, limit: int) -> None:
    if not size:
        raise PaperEvalError(f"{name} is empty. Save or download it again.")
    if size > limit:
        raise PaperEvalError(
            f"{name} is larger than the limit of {limit / MEGABYTE:g} MB. Split it into smaller files."
        )


def read_file(path: str | os.PathLike[str], limit: int) -> bytes:
    """The whole file, which must hold between one and `limit` bytes."""
    file = as_path(path)
    try:
        status = file.stat()
        if stat.S_ISDIR(status.st_mode):
            raise PaperEvalError(f"{file} is a folder. Name a file inside it.")
        check_size(status.st_size or 1, str(file), limit)  # a pipe has no size until it is read
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise PaperEvalError(f"{file} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise PaperEvalError(
            f"{file} cannot be read: {error.strerror}. Check its permissions, and close any program that has it open."
        ) from error
    check_size(len(data), str(file), limit)
    return data


def decode_text(data: bytes, name: str) -> str:
    """Text in whichever encoding it was saved, without byte-order marks and with "\\n" ending each line."""
    text = _COLOUR_CODES.sub("", _decode(data).replace("\ufeff", "").rstrip("\0\x1a"))
    sample = text[:_SAMPLE]
    if data.startswith((b"%PDF-", b"PK\x03\x04")) or len(_CONTROLS.findall(sample)) > len(sample) / 50:
        raise PaperEvalError(f"{name} is not a text file. Save it as plain text, in UTF-8 if you are asked.")
    # Windows programs that add a carriage return to every line feed leave two of them.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if abs(even - odd) > min(len(data), _SAMPLE) / 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="surrogateescape")
    undecoded = _UNDECODED.subn("", text)[1]
    decoded = len(text) - len(text.encode("ascii", "ignore")) - undecoded
    if decoded >= undecoded:  # UTF-8 with a piece of a Windows file pasted in
        return text.translate(_AS_WINDOWS)
    return data.decode(_code_page(data), "replace")


def _code_page(data: bytes) -> str:
    """Windows-1252 unless the text speaks against it: detectors take a few Western accents for almost anything."""
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}|(?:[\x81-\x9f][\x40-\xfc]){4,}", sample)))
    if in_runs > sum(byte > 127 for byte in sample) / 3:  # whole words outside ASCII: not a Latin script
        from charset_normalizer import from_bytes

        if guess := from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best():
            return guess.encoding
    faults = {page: len(_GARBLED.findall(sample.decode(page, "replace"))) for page in _LATIN_PAGES}
    best = min(faults, key=faults.__getitem__)
    return best if faults[best] < faults["cp1252"] / 3 else "cp1252"


def write_file(path: str | os.PathLike[str], content: bytes | str) -> Path:
    """Write all of it or leave the old file as it was. Text is saved as UTF-8; missing folders are made."""
    file = as_path(path)
    target = Path(os.path.realpath(file))
    draft = target.parent / f".papereval-{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise PaperEvalError(f"{file} is a folder or a device. Name a file to write.")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(content.encode(errors="replace") if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except (FileExistsError, NotADirectoryError):
        raise PaperEvalError(f"{file} cannot be written: a file has its folder's name. Choose another place.") from None
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        remedy = "Free some space" if full else "Close any program that has it open, or choose another place"
        raise PaperEvalError(f"{file} cannot be written: {error.strerror}. {remedy}, and try again.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return file
