% A new Chance card: win $500 in the lottery.
printed(chance, win_lottery, bank(500)).
