"""The native engine: rule files compiled to machine code."""
