"""Tokenizers in and out of other tools' files."""

from .exports import EXPORT_FORMATS, Export, export, export_notes
from .fetching import WELL_KNOWN, Published, download_failure, fetch, fetch_chat_template, published
from .files import MAX_FILE_BYTES, File, check_size, unpacked_size
from .imports import import_files
from .notes import Note
from .sites import definition_json, from_site

__all__ = [
    "EXPORT_FORMATS",
    "MAX_FILE_BYTES",
    "WELL_KNOWN",
    "Export",
    "File",
    "Note",
    "Published",
    "check_size",
    "definition_json",
    "download_failure",
    "export",
    "export_notes",
    "fetch",
    "fetch_chat_template",
    "from_site",
    "import_files",
    "published",
    "unpacked_size",
]
