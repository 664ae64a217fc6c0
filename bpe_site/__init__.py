import os

import bpe_common.moved  # noqa: F401 - keeps old import paths working

# GPT-2 has threads of its own. Those of NumPy's BLAS would spin on the cores that pages need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
