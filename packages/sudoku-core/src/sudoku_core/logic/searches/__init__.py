"""The searches that techniques share, and spend their time in. Each has a twin in C.

A search returns plain masks and indexes. Names, ratings and words belong to the techniques.
"""
