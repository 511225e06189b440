game: harbour

cases:
  buying is preferred to sailing:
    expect:
      true: ["prefer(ada, buy(timber), 10)", "prefer(ada, sail(eastport), 2)"]

  nothing is bought in the last round:
    start: {round: 18}
    expect:
      false: prefer(ada, buy(_), _)

  cargo and the charter are worth coins to come:
    start: {"crates(ada, wool)": 2, charter: ada}
    expect:
      worth: {player: ada, term: short_term, equals: 20}
