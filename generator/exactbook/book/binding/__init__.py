"""What a lesson takes from outside itself: typeset formulas, references, links and files."""
