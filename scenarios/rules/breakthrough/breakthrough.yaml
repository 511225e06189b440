game: breakthrough

cases:
  a pawn captures diagonally, and never straight on:
    start: {pawn(4, 6): white, pawn(5, 6): black}
    moves:
      - expect:
          refused: {move(4, 7, 4, 6): blocked, move(5, 7, 5, 6): own_pawn}
      - move(3, 7, 4, 6)
    expect:
      state: {pawn(3, 7): none, pawn(4, 6): black, turn: white}

  reaching the far row wins:
    start: {pawn(1, 2): black}
    moves: [move(1, 2, 2, 1)]
    expect:
      goals: {black: 100, white: 0}
