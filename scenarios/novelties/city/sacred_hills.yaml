game: city
start: {owner(at(3, 2)): red}

cases:
  without it:
    expect: {legal: build(at(3, 2), temple)}

  with it:
    with: sacred_hills
    expect: {refused: {build(at(3, 2), temple): sacred_ground}}
