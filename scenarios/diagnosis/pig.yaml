game: pig

cases:
  a clean game raises no alarm:
    log: ../logs/pig_clean.jsonl
    expect:
      diagnosis: {novel: false, first_violation_line: none}

  a fee for banking is caught, and explained:
    log: [../logs/pig_clean.jsonl, ../logs/pig_banking_fee.jsonl]
    expect:
      diagnosis:
        first_violation_line: [none, 12]
        class: action_effect
        rules: bank
        unexplained: 0

  the same game is clean once the fee is known:
    with: banking_fee
    log: ../logs/pig_banking_fee.jsonl
    expect:
      diagnosis: {novel: false}

  an action that the rules refuse is accepted, so a precondition has been lifted:
    with: minimum_pot
    log: ../logs/pig_clean.jsonl
    expect:
      diagnosis:
        first_violation_line: 5
        class: action_precondition
        rules: retract(refused(_, bank, small_pot))
