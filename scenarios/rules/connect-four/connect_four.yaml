game: connect-four

cases:
  discs stack up until the column is full:
    moves: [drop(4), drop(4), drop(4), drop(4), drop(4), drop(4)]
    expect:
      state: {disc(4, 1): red, disc(4, 6): yellow}
      refused: {drop(4): full}

  four on a diagonal win:
    moves: [drop(1), drop(2), drop(2), drop(3), drop(4), drop(3), drop(3), drop(4), drop(7), drop(4), drop(4)]
    expect:
      goals: {red: 100, yellow: 0}
