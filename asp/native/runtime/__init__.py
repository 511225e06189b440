"""The code that every compiled game shares. Python never runs it: `llvm.translating` compiles it.

It is written in a small part of Python, in which every value is a 64-bit integer that wraps,
`//` and `%` round towards zero, and `Words` and `Bytes` are pointers.
"""
