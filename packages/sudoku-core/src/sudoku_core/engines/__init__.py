"""The searches themselves. Each is written in C and in Python, and both give the same results."""
