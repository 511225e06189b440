game: pig
start: {pot: 7}

cases:
  without it:
    expect: {legal: bank}

  with it:
    with: minimum_pot
    expect: {refused: {bank: small_pot}}

  eight is enough:
    with: minimum_pot
    start: {pot: 8}
    expect: {legal: bank}
