game: city
start: {road(at(1, 2), at(1, 1)): true}

cases:
  without it:
    expect: {true: happiness(at(1, 2), 3)}

  with it:
    with: luxury
    expect: {true: happiness(at(1, 2), 6)}
