game: kiln
moves: [sell]

cases:
  without it:
    start: {on_shelf(ann): 3}
    expect:
      state: {coins(ann): 22}

  with it:
    with: stall_fee
    start: {on_shelf(ann): 3}
    expect:
      state: {coins(ann): 18}

  an armful is still free:
    with: stall_fee
    start: {on_shelf(ann): 2}
    expect:
      state: {coins(ann): 16}
