game: pig

cases:
  ann starts, with nothing to bank:
    expect:
      to_move: ann
      only_legal: [roll]
      refused: {bank: empty_pot}
      illegal: {bob: roll}

  the die is fair:
    moves: [roll]
    expect:
      to_move: chance
      chance: {face(1): 1/6, face(6): 1/6}

  rolls grow the pot, and banking scores it:
    moves:
      - roll
      - face(4)
      - roll
      - face(6)
      - expect:
          state: {pot: 10, score(ann): 0, turn: ann}
          only_legal: [roll, bank]
      - ann: bank
    expect:
      state: {pot: 0, score(ann): 10, turn: bob}

  a one loses the pot and the turn, but not the score:
    start: {pot: 18, score(ann): 20}
    moves: [roll, face(1)]
    expect:
      state: {pot: 0, score(ann): 20, score(bob): 0, turn: bob}
      last_move: {true: bust}

  one point short is not a win:
    start: {pot: 9, score(ann): 40}
    moves: [bank]
    expect:
      terminal: false
      false: winner(_)

  the first to 50 wins:
    start: {turn: bob, pot: 10, score(ann): 49, score(bob): 40}
    moves: [bank]
    expect:
      goals: {ann: 0, bob: 100}
      illegal: [roll]
