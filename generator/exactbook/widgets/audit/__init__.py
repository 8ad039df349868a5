"""The parts of the blue and red teams’ figure: the table, the findings and the cube."""
