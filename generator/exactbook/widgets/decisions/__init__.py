"""What widgets about decision processes share: a model, a discount, a policy, and their tables."""
