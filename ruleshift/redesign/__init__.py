"""Task models as files: reading them, adapting their text, and writing them out as code."""
