game: pig
log: ../logs/pig_loaded_die.jsonl.gz

cases:
  a loaded die breaks no rule, and is caught all the same:
    expect:
      diagnosis:
        novel: true
        first_violation_line: none
        class: new_entity
        rules: override(weight(6), 3)
        mentions: [false-alarm rate, not settled]
        unexplained: 0

  the same game is clean once the weight is known:
    rules: |
      override(weight(6), 3).
    expect:
      diagnosis: {novel: false}

  a clean diagnosis says what was never exercised:
    log: ../logs/pig_clean.jsonl
    expect:
      diagnosis: {novel: false, mentions: Rules never confirmed}
