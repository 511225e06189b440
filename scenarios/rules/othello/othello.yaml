game: othello

cases:
  a trapped disc turns over:
    moves:
      - expect:
          only_legal: [place(3, 4), place(4, 3), place(5, 6), place(6, 5)]
      - place(3, 4)
    expect:
      state: {disc(3, 4): black, disc(4, 4): black, disc(5, 5): white}

  a player with no trap passes:
    start: {disc(4, 4): black, disc(5, 5): black, disc(1, 1): white, disc(2, 1): black}
    expect:
      only_legal: [pass]

  the game ends when neither has a trap, and most discs wins:
    start: {disc(4, 4): black, disc(5, 5): black, disc(1, 1): white}
    expect:
      goals: {black: 100, white: 0}
