"""The parts that `state` plays a turn with: edits, singles, undo and the record of entries."""
