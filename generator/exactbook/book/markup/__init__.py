"""From a lesson's Markdown to HTML, in three stages.

1. `reader` finds the blocks by GitHub's rules, and keeps the number of every line.
2. `writer` walks them in order. It runs the cells, and has `inline` lift formulas, expressions and
   references out of the prose, each leaving a token behind.
3. `converter` has Python-Markdown turn what is left into HTML.
"""
