game: harbour
start: {"crates(ada, timber)": 2, "crates(ada, wool)": 1}

cases:
  without it:
    moves: [sail(southport), wind(4)]
    expect: {state: {coins(ada): 20}}

  with it:
    with: cargo_duty
    moves: [sail(southport), wind(4)]
    expect: {state: {coins(ada): 17}}

  the other ports are free:
    with: cargo_duty
    moves: [sail(eastport), wind(4)]
    expect: {state: {coins(ada): 20}}
