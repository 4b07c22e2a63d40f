"""The engines for classic grids: which one serves, and the Python twin of the C code."""
