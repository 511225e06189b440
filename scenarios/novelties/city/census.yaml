game: city
start: {food(at(1, 2)): 10}
moves: [end_turn, weather(0)]

cases:
  without it:
    expect: {state: {size(at(1, 2)): 2}}

  with it:
    with: census
    expect: {state: {size(at(1, 2)): 2, births: 1}}
