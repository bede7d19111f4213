"""JavaScript, TypeScript, Ruby, PHP and Perl, read with tree-sitter and never run.

`_walk` follows values through a syntax tree, `_effects` makes steps of the calls, and each language's file says what
its nodes and its library's functions mean.
"""
