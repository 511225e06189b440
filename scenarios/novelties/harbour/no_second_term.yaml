game: harbour
start: {phase: bidding, charter: ben}

cases:
  without it:
    expect: {legal: {ben: [bid(3)]}}

  with it:
    with: no_second_term
    expect:
      only_legal: {ben: [bid(0)]}
      legal: {ada: [bid(3)]}
