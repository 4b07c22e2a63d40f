"""The general engine, which serves every shape: its model, and its twin in Python."""
