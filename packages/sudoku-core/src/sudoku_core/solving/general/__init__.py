"""The general engine, which serves every shape: its solver, its model, and its twin in Python."""
