game: harbour

cases:
  ada starts in the port that makes timber:
    expect:
      to_move: ada
      only_legal: [buy(timber), sail(eastport), sail(southport), work]
      refused: {buy(wool): not_made_here, sell(wool): no_crate}

  each crate bought raises the price, until the hold is full:
    moves: [buy(timber), buy(timber), buy(timber)]
    expect:
      state: {coins(ada): 8, "crates(ada, timber)": 3, price(timber): 6, turn: ada}
      refused: {buy(timber): hold_full, sell(timber): made_here}

  a crate must be paid for:
    start: {coins(ada): 2}
    expect:
      refused: {buy(timber): cannot_afford}

  a sale earns the markup and lowers the price:
    start: {"crates(ada, spice)": 1}
    moves: [sell(spice)]
    expect:
      state: {coins(ada): 33, "crates(ada, spice)": 0, price(spice): 7}

  the lowest price falls no further:
    start: {"crates(ada, wool)": 1, price(wool): 2}
    moves: [sell(wool)]
    expect:
      state: {coins(ada): 27, price(wool): 2}

  a ship that arrives pays dues to the holder of the charter:
    start: {charter: cleo}
    moves: [sail(eastport), wind(2)]
    expect:
      state: {berth(ada): eastport, coins(ada): 18, coins(cleo): 22, turn: ben}

  a storm drives the ship back and takes a crate of each good:
    start: {"crates(ada, timber)": 2, "crates(ada, wool)": 1, charter: cleo}
    moves: [sail(eastport), wind(1)]
    expect:
      state: {berth(ada): northport, "crates(ada, timber)": 1, "crates(ada, wool)": 0, coins(ada): 20}

  the third round ends in an auction, which the highest bid wins:
    start: {round: 3, turn: cleo, coins(ada): 3}
    moves:
      - work
      - expect:
          to_move: [ada, ben, cleo]
          refused: {ada: {bid(4): cannot_afford}}
      - {ada: bid(3), ben: bid(5), cleo: bid(0)}
    expect:
      state: {charter: ben, coins(ada): 3, coins(ben): 15, coins(cleo): 22, round: 4}
      to_move: ada

  after a tie nobody pays, and nobody holds the charter:
    start: {phase: bidding, charter: cleo}
    moves:
      - {ada: bid(4), ben: bid(4), cleo: bid(1)}
    expect:
      state: {charter: none, coins(ada): 20, coins(ben): 20}

  the most coins win after the last round:
    start: {round: 18, turn: cleo, coins(ben): 21, "crates(ada, spice)": 3}
    moves: [work]
    expect:
      goals: {ada: 0, ben: 0, cleo: 100}
