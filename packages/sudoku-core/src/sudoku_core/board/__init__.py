"""What a board is made of: cells, houses, constraints, figures, and the shape that has them."""
