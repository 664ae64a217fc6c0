"""Training small enough to do by hand: a few words, each with a frequency."""
