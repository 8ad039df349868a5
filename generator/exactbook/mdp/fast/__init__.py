"""`solve`: floating point guesses the best policy, and exact arithmetic proves or corrects it."""
