cases:
  a board can be turned and mirrored, and its lines tie all the cells together:
    game: tic-tac-toe
    expect:
      analysis: {symmetries: 8, factors: 1, mentions: [fail the lossless-join test, Board cell/2]}

  two boards are two games:
    game: double-tic-tac-toe
    expect:
      analysis: {factors: 2, mentions: Plans combine by interleaving}

  a track has an order, which measures the distance to the goal:
    game: race
    expect:
      analysis: {mentions: [Successor relation following/2, goal distance by metric]}
