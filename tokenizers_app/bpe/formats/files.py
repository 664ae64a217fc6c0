"""Telling tokenizer files apart by what they hold, however they were named and saved."""

import codecs
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from ..errors import TokenizerError

MAX_FILE_BYTES = 64_000_000  # all files together; the largest models' are about half that
MAX_FILES = 50

_RANK_LINE = re.compile(r"[A-Za-z0-9+/]{2,}={1,2}[ \t]+\d+|(?:[A-Za-z0-9+/]{4})+[ \t]+\d+")
_UNKNOWN_LINE = re.compile(r"^\[UNK\][ \t\r]*$", re.MULTILINE)
_TEMPLATE_NAME = re.compile(r"\.(jinja2?|j2)(\.txt)?$", re.IGNORECASE)
_JINJA_START = re.compile(r"\{[{%#].*%\}", re.DOTALL)
_TAKEN = (
    "Import a tokenizer.json, a vocab.json with its merges.txt, a .tiktoken file, BERT's "
    "vocab.txt, a .model of SentencePiece or minbpe, or subword-nmt's codes."
)


class File(NamedTuple):
    name: str
    data: bytes


class Role(Enum):
    TOKENIZER = "tokenizer.json"
    VOCAB = "vocab.json"
    MERGES = "merges.txt"  # or, without a vocab.json, subword-nmt's codes
    RANKS = ".tiktoken"
    WORDPIECES = "vocab.txt"
    SENTENCEPIECE = "SentencePiece .model"
    MINBPE = "minbpe .model"
    ADDED = "added_tokens.json"
    CONFIG = "tokenizer_config.json"
    NAMES = "special_tokens_map.json"
    TEMPLATE = "chat_template.jinja"
    TEMPLATE_JSON = "chat_template.json"


_EXTRAS = {Role.ADDED, Role.CONFIG, Role.NAMES, Role.TEMPLATE, Role.TEMPLATE_JSON}


@dataclass(frozen=True)
class Parsed:
    name: str
    content: Any  # a JSON object, text, or the bytes of a SentencePiece model


def sort_files(files: Iterable[File]) -> dict[Role, Parsed]:
    """The useful files by role. Others, such as a model folder's README, are passed over."""
    found, refusals = recognised(files)
    if not found.keys() - _EXTRAS:
        raise refusals[0] if refusals else TokenizerError(f"No tokenizer was given. {_TAKEN}")
    return found


def recognised(files: Iterable[File]) -> tuple[dict[Role, Parsed], list[TokenizerError]]:
    """The files by role, and why each of the others has none."""
    found: dict[Role, Parsed] = {}
    refusals = []
    twice: dict[Role, str] = {}
    for file in _unpacked(files):
        try:
            role, content = _recognise(file)
        except TokenizerError as error:
            refusal = TokenizerError(f"{file.name} {error}")
            if PurePosixPath(file.name).name in {role.value for role in Role}:
                raise refusal from None
            refusals.append(refusal)
            continue
        if role is Role.TEMPLATE and role in found:
            # Those beside the main one are for other uses, such as tool_use.jinja.
            if "chat_template" not in PurePosixPath(file.name).name:
                continue
        elif role in found:
            twice[role] = f"{found[role].name} and {file.name} are both {role.value} files."
        found[role] = Parsed(file.name, content)
    for role, clash in twice.items():
        if role is Role.TOKENIZER or Role.TOKENIZER not in found:
            raise TokenizerError(f"{clash} Import one tokenizer at a time.")
    return found, refusals


def check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TokenizerError(
            f"{name} is too large: a tokenizer's files may hold {MAX_FILE_BYTES // 10**6} MB "
            "together. A model's weights are not needed."
        )


def unpacked_size(files: Iterable[File]) -> int:
    return sum(len(file.data) for file in _unpacked(files))


def _unpacked(files: Iterable[File]) -> Iterator[File]:
    total = count = 0
    for given in files:
        check_size(given.name, len(given.data))
        for file in _members(given) if given.data.startswith(b"PK\x03\x04") else [given]:
            total, count = total + len(file.data), count + 1
            check_size(file.name, total)
            if count > MAX_FILES:
                raise TokenizerError(f"That is more than {MAX_FILES} files. {_TAKEN}")
            yield file


def _members(archive: File) -> Iterator[File]:
    try:
        with zipfile.ZipFile(io.BytesIO(archive.data)) as folder:
            for member in folder.infolist():
                if member.is_dir() or PurePosixPath(member.filename).name.startswith("."):
                    continue
                check_size(member.filename, member.file_size)
                # These two are the ones that zipfile unpacks no further than it is asked to.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile
                with folder.open(member) as stream:
                    yield File(member.filename, stream.read(member.file_size))
    except TokenizerError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise TokenizerError(
            f"{archive.name} is a zip that is cut short, damaged or locked. "
            "Unpack it and import the files inside."
        ) from None


def _recognise(file: File) -> tuple[Role, Any]:
    # Protocol Buffers: the list of pieces is field 1, and the first one's score has this tag.
    if file.data.startswith(b"\n") and b"\x15" in file.data[:200]:
        return Role.SENTENCEPIECE, file.data
    text = _text(file.data)
    text = text if "\n" in text else text.replace("\r", "\n")
    start = text.lstrip()[:1000]
    if not start:
        raise TokenizerError("is empty.")
    if start.startswith("version https://git-lfs"):
        raise TokenizerError("is a Git LFS pointer, not the file itself. Run `git lfs pull`.")
    if start.lower().startswith(("<!doctype html", "<html")):
        raise TokenizerError("is a web page about the file. Use that page's download button.")
    if _TEMPLATE_NAME.search(file.name) or (_JINJA_START.match(start) and "messages" in text):
        return Role.TEMPLATE, text
    if re.match(r'\{\s*("|\}\s*$|$)', start) and not file.name.endswith(".txt"):
        content = _json(text)
        return _json_role(file.name, content), content
    first = start.splitlines()[0].strip()
    if first.startswith("minbpe v"):
        return Role.MINBPE, text
    # A first merge joins two single characters, which no line of a rank file looks like.
    if first.startswith("#version") or re.fullmatch(r"\S (\S|\S?</w>)", first):
        return Role.MERGES, text
    if _UNKNOWN_LINE.search(text) or file.name.endswith(Role.WORDPIECES.value):
        return Role.WORDPIECES, text
    if _RANK_LINE.fullmatch(first):
        return Role.RANKS, text
    if start.startswith("{"):
        content = _json(text)
        return _json_role(file.name, content), content
    if file.name.endswith(".vocab"):
        raise TokenizerError("only lists the tokens for people. Import the .model saved with it.")
    raise TokenizerError(f"is not a tokenizer file. {_TAKEN}")


def _text(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            raise TokenizerError("is cut short, in the middle of a character.") from None
        raise TokenizerError(
            "is neither UTF-8 text nor a SentencePiece model. If it is text, save it as UTF-8."
        ) from None


def _json(text: str) -> dict[str, Any]:
    try:
        content = json.loads(text)
        json.dumps(content, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        if not text.rstrip().endswith("}") or error.pos >= len(text.rstrip()):
            raise TokenizerError("is cut short: its JSON never ends. Download it again.") from None
        raise TokenizerError(
            f"is damaged or cut short: its JSON breaks at line {error.lineno}, "
            f"column {error.colno} ({error.msg})."
        ) from None
    except RecursionError:
        raise TokenizerError("is nested far deeper than any tokenizer file.") from None
    except UnicodeEncodeError:
        raise TokenizerError("holds a lone surrogate, which is half of a character.") from None
    except ValueError:
        raise TokenizerError("holds a number that is out of range.") from None
    return content


def _json_role(name: str, content: dict[str, Any]) -> Role:
    if isinstance(content.get("model"), dict):
        return Role.TOKENIZER
    if "added_tokens" in PurePosixPath(name).name:
        return Role.ADDED
    if "tokenizer_config" in name or isinstance(content.get("added_tokens_decoder"), dict):
        return Role.CONFIG
    if "special_tokens_map" in PurePosixPath(name).name:
        return Role.NAMES
    if isinstance(content.get("chat_template"), str | list | dict):
        return Role.TEMPLATE_JSON if len(content) == 1 else Role.CONFIG
    if content and all(type(value) is int for value in content.values()):
        return Role.VOCAB
    raise TokenizerError(f"is JSON, but neither a tokenizer nor tokens with their ids. {_TAKEN}")
