game: pig
start: {pot: 12}
moves: [roll, face(1)]

cases:
  without it:
    expect: {state: {turn: bob, pot: 0}}

  with it:
    with: inherited_pot
    expect: {state: {turn: bob, pot: 12}}
