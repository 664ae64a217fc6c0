"""Language models, which need no Django: ids in, probabilities out. Start at `reference.py`."""

from .base import Forecast, Predictor
from .ngram import MOST_ORDER, USUAL_ORDER, NGram

__all__ = ["MOST_ORDER", "USUAL_ORDER", "Forecast", "NGram", "Predictor"]
