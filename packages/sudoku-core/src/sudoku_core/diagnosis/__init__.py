"""Why a grid is no puzzle, and which slip in copying it may be to blame."""

from sudoku_core.diagnosis.inquiry import diagnose
from sudoku_core.diagnosis.report import VERDICTS as VERDICTS
from sudoku_core.diagnosis.report import Change as Change  # pickles look for it here
from sudoku_core.diagnosis.report import Diagnosis

__all__ = ["Diagnosis", "diagnose"]
