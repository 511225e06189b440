game: kiln
start: {on_shelf(ann): 2}

cases:
  without it:
    expect:
      only_legal: [throw(1), throw(2), throw(3), sell, work]

  with it:
    with: glazing
    moves:
      - glaze
      - work
      - work
      - expect: {refused: {glaze: nothing_plain}}
      - sell
    expect:
      state: {coins(ann): 27, glazed(ann): 0}
