"""The parts of the blue and red teams’ figure: the table, the verdict and the cube."""
