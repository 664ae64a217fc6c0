"""What one uploaded file has cost so far, held against the limits."""

from collections.abc import Iterable, Iterator

from .results import Limits, ReadError, megabytes


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._files = self._unpacked = self._text = 0

    def add_files(self, count: int) -> None:
        if self._files + count > self.limits.files:
            raise ReadError(
                f"It holds more than {self.limits.files:,} files, the limit for one upload. "
                "Split it into smaller archives."
            )
        self._files += count

    def add_unpacked(self, size: int) -> None:
        if self._unpacked + size > self.limits.unpacked_bytes:
            raise ReadError(
                f"It unpacks to more than {megabytes(self.limits.unpacked_bytes)}, the limit for "
                "one upload. Split it into smaller archives."
            )
        self._unpacked += size

    def check_file(self, size: int) -> None:
        if size > self.limits.file_bytes:
            raise ReadError(
                f"It is larger than {megabytes(self.limits.file_bytes)}, the limit for one file, "
                "packed or unpacked. Upload a part of it."
            )

    def check_text(self, size: int) -> None:
        if self._text + size > self.limits.text_bytes:
            raise ReadError(
                f"It holds too much text: {self.limits.text_limit} leaves room for "
                f"{megabytes(self.limits.text_bytes - self._text)} more. "
                "Upload a part of it, or remove other documents first."
            )

    def add_text(self, size: int) -> None:
        self.check_text(size)
        self._text += size

    def counting_text(self, pieces: Iterable[str]) -> Iterator[str]:
        """Passes the text on within the limit. Only a document read to its end uses up room."""
        size = 0
        for piece in pieces:
            size += len(piece.encode())
            self.check_text(size)
            yield piece
        self._text += size
