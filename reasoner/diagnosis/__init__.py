"""Finding where play breaks the rules, and which rule changed."""
