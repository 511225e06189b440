game: pig
start: {pot: 10}
moves: [bank]

cases:
  without it:
    expect: {state: {score(ann): 10}}

  with it:
    with: banking_fee
    expect: {state: {score(ann): 8}}

  a smaller pot is free:
    with: banking_fee
    start: {pot: 9}
    expect: {state: {score(ann): 9}}
