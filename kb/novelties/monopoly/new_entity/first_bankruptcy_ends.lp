% The game ends at the first bankruptcy, and the richest player wins.
called_off :- holds(bankrupt(_), true).
