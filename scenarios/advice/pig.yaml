game: pig

cases:
  roll on below twenty:
    start: {pot: 19}
    expect:
      advice: {action: roll}

  bank above twenty:
    start: {pot: 21}
    expect:
      advice: {action: bank}

  a fee makes it worth rolling for longer:
    with: banking_fee
    start: {pot: 21}
    expect:
      advice: {action: roll}
