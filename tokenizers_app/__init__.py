import bpe_common.moved  # noqa: F401 - keeps old import paths working
