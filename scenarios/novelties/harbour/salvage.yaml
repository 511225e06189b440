game: harbour
start: {"crates(ada, timber)": 2, "crates(ada, wool)": 1}
moves: [sail(eastport), wind(1)]

cases:
  without it:
    expect:
      only_legal: [buy(wool), sail(northport), sail(southport), work]

  with it:
    with: salvage
    moves:
      - expect: {state: {wreckage: 2}}
      - salvage
    expect:
      state: {wreckage: 0, coins(ben): 26, turn: cleo}
      refused: {salvage: no_wreckage}
