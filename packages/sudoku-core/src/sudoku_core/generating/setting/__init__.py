"""Setting a graded puzzle on any board: variants, and the sizes beyond 4, 6 and 9."""
