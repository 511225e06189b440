game: city
moves: [build(at(1, 2), temple)]

cases:
  without it:
    expect: {true: happiness(at(1, 2), 5)}

  with it:
    with: empty_temples
    expect: {true: happiness(at(1, 2), 3)}
