"""How sure is the answer? The solver knows no statistics; they are all here."""
