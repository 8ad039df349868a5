"""Pictures as SVG: plots of numbers, and graphs of states."""
