"""A variant's rules as a solver uses them: each says which digits can still stand in its cells."""
