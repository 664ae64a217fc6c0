"""Language models, which need no Django: ids in, probabilities out. Start at `reference.py`."""

from .base import Forecast, Predictor
from .gpt2 import GPT2
from .ngram import MOST_ORDER, USUAL_ORDER, NGram

__all__ = ["GPT2", "MOST_ORDER", "USUAL_ORDER", "Forecast", "NGram", "Predictor"]
