game: kiln

cases:
  at first there is nothing to fire or sell:
    expect:
      only_legal: [throw(1), throw(2), throw(3), work]
      refused: {fire: empty_kiln, sell: bare_shelf}

  pots cost clay, and the kiln holds only seven:
    moves: [throw(3), throw(2)]
    expect:
      state: {coins(ann): 1, coins(bob): 2, in_kiln(ann): 3, turn: cat}
      legal: throw(2)
      refused: {throw(3): no_room}

  there is no credit:
    start: {coins(ann): 2, in_kiln(ann): 1}
    expect:
      refused: {throw(3): too_poor, fire: too_poor}

  one potter pays for the wood, and everybody's pots are fired:
    start: {in_kiln(ann): 2, in_kiln(bob): 3}
    moves: [fire, expect: {chance: {die(3): 1/6}}, die(3)]
    expect:
      state: {coins(ann): 1, coins(bob): 4, on_shelf(ann): 2, on_shelf(bob): 3, in_kiln(bob): 0, turn: bob}

  two pots above the safe load, a two cracks them all:
    start: {in_kiln(ann): 2, in_kiln(bob): 3}
    moves: [fire, die(2)]
    expect:
      state: {on_shelf(ann): 0, on_shelf(bob): 0, in_kiln(ann): 0, in_kiln(bob): 0}
      last_move: {true: cracks}

  a sale gluts the market, which recovers a coin a turn:
    start: {on_shelf(ann): 2}
    moves: [sell, expect: {state: {price: 2}}, work, work]
    expect:
      state: {coins(ann): 16, on_shelf(ann): 0, coins(bob): 5, price: 4, round: 2}

  the richest share the win, and unsold pots count for nothing:
    start: {round: 12, turn: cat, coins(ann): 5, on_shelf(bob): 6}
    moves: [work]
    expect:
      goals: {ann: 100, bob: 0, cat: 100}
