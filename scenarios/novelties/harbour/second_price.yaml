game: harbour
start: {phase: bidding}
moves:
  - {ada: bid(2), ben: bid(6), cleo: bid(1)}

cases:
  without it:
    expect: {state: {charter: ben, coins(ben): 14}}

  with it:
    with: second_price
    expect: {state: {charter: ben, coins(ben): 18}}
