"""One version's stored site."""

import gzip
import json
from pathlib import Path
from zipfile import ZipFile


class Stored:
    def __init__(self, version):
        self.folder = Path(__file__).with_name(version)
        self.backup = self.folder / "backup.zip"
        self.site = json.loads(self.text("site.json"))

    def text(self, name):
        return (self.folder / name).read_text("utf-8")

    def unpacked(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())

    def in_backup(self, name):
        with ZipFile(self.backup) as archive:
            return archive.read(name)

    def answers(self):
        return [json.loads(line) for line in self.text("answers.jsonl").splitlines()]

    def rows(self):
        """Each table's rows, as the release wrote them into its backup."""
        return {
            table: [
                dict(zip(columns.split(), row, strict=True))
                for batch in self.in_backup(f"{table}.jsonl").splitlines()
                for row in json.loads(batch)
            ]
            for table, columns in self.site["columns"].items()
        }
