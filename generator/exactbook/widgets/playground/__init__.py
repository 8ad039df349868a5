"""The parts of the playground: its library, its editor, its methods and what it shows of them."""
