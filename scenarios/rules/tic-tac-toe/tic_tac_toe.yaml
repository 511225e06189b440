game: tic-tac-toe

cases:
  a cell is marked only once:
    moves: [mark(2, 2)]
    expect:
      to_move: o
      refused: {mark(2, 2): taken}

  a diagonal wins:
    moves: [mark(1, 3), mark(1, 1), mark(2, 2), mark(1, 2), mark(3, 1)]
    expect:
      goals: {x: 100, o: 0}

  a full board with no line is a draw:
    moves: [mark(1, 1), mark(2, 2), mark(3, 3), mark(1, 2), mark(3, 2), mark(3, 1), mark(1, 3), mark(2, 3), mark(2, 1)]
    expect:
      goals: {x: 50, o: 50}
