# One long game between scripted players who bank at 20.
game: pig
rules: |
  override(target, 600).
log: ../logs/pig_banks_at_20.jsonl.gz

cases:
  the threshold is recovered:
    expect:
      imitation: {player: ann, agreement: 1, mentions: bank if pot is at least 20}

  a learner who cannot see the pot is told so:
    rules: |
      feature(Player, score, Score) :- holds(score(Player), Score).
    expect:
      imitation: {agreement: 0.5, mentions: cannot tell apart}
