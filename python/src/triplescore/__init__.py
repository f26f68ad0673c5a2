"""Say how primary a value is for a subject, from 0 to 7.

This is a client of the triplescore program, which the package holds and which does all the scoring.
"""

from ._model import Model, score, train
from ._program import Error
from ._results import Clue, Evidence, Explanation, Quote, Score, Share

__all__ = ["Clue", "Error", "Evidence", "Explanation", "Model", "Quote", "Score", "Share", "score", "train"]
