game: double-tic-tac-toe
start:
  cell(left, 1, 1): x
  cell(left, 1, 2): x
  cell(right, 1, 1): o
  cell(right, 2, 1): o
moves: [mark(left, 1, 3)]

cases:
  a won board is closed, and the other goes on:
    expect:
      terminal: false
      refused: {mark(left, 3, 3): decided}
      legal: [mark(right, 3, 3)]

  a board each splits the payoff:
    moves: [mark(right, 3, 1)]
    expect:
      goals: {x: 50, o: 50}
