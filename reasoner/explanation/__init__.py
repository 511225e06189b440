"""Why an atom holds, or why not."""
