"""The product's limits. Each can be set by the environment variable of the same name."""

import psutil

from tokenizers_app.readers import Limits

from .environment import env

BPE_MAX_MERGES = env.int("BPE_MAX_MERGES", 200_000)
BPE_MAX_TEXT_CHARACTERS = env.int("BPE_MAX_TEXT_CHARACTERS", 100_000)  # per encode or compare

BPE_MAX_CORPUS_BYTES = env.int("BPE_MAX_CORPUS_BYTES", 500 * 2**20)  # of text, as UTF-8
BPE_MAX_USER_BYTES = env.int("BPE_MAX_USER_BYTES", 5120 * 2**20)
BPE_MAX_UPLOAD_BYTES = env.int("BPE_MAX_UPLOAD_BYTES", 1000 * 2**20)
BPE_MAX_UPLOAD_FILES = env.int("BPE_MAX_UPLOAD_FILES", 1_000)
DATA_UPLOAD_MAX_NUMBER_FILES = BPE_MAX_UPLOAD_FILES

# What one uploaded file may cost. The readers also run without Django, so the defaults are theirs.
BPE_MAX_FILE_BYTES = env.int("BPE_MAX_FILE_BYTES", Limits.file_bytes)
BPE_MAX_ARCHIVE_FILES = env.int("BPE_MAX_ARCHIVE_FILES", Limits.files)
BPE_MAX_UNPACKED_BYTES = env.int("BPE_MAX_UNPACKED_BYTES", Limits.unpacked_bytes)
BPE_MAX_NESTING = env.int("BPE_MAX_NESTING", Limits.nesting)
BPE_MAX_PDF_PAGES = env.int("BPE_MAX_PDF_PAGES", Limits.pages)
BPE_MAX_RECORD_CHARACTERS = env.int("BPE_MAX_RECORD_CHARACTERS", Limits.record_characters)
BPE_MAX_CONVERTER_BYTES = env.int("BPE_MAX_CONVERTER_BYTES", Limits.converter_bytes)
BPE_MAX_CONVERTER_SECONDS = env.int("BPE_MAX_CONVERTER_SECONDS", Limits.converter_seconds)

# What one background job may take.
BPE_JOB_SECONDS = env.float("BPE_JOB_SECONDS", 2 * 3600)
BPE_JOB_MEMORY_BYTES = env.int("BPE_JOB_MEMORY_BYTES", psutil.virtual_memory().total // 2)
# A job that looked short and runs for longer than this starts again in the long queue.
BPE_SHORT_JOB_SECONDS = env.float("BPE_SHORT_JOB_SECONDS", 60)
# How long a worker may be silent before its job goes to another.
BPE_LEASE_SECONDS = env.float("BPE_LEASE_SECONDS", 15)
