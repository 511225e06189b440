game: pig
start: {pot: 30}
moves: [bank]

cases:
  without it:
    expect: {terminal: false}

  with it:
    with: low_target
    expect: {goals: {ann: 100, bob: 0}}
