# A potter who fires small batches, and waits for a good price.
format: 1
game: kiln

constants:
  good_price: 4
  batch: 2
  most_load: 5

tasks:
  prosper:
    about: End the game as the richest potter.
    makes: terminal, not outdone(Me)
    loop:
      - sell
      - fire
      - throw
      - work

  sell:
    about: Sell when the market has recovered.
    given: holds(price, Price), Price >= good_price
    do: sell

  fire:
    about: Pay for the wood only with a stake in the kiln.
    given: holds(in_kiln(Me), Pots), Pots >= batch
    do: fire

  throw:
    about: Throw as many pots as leave the odds good.
    given: load(Load), Pots = 1..3, Load + Pots <= most_load
    most: Pots
    do: throw(Pots)

  work:
    do: work
