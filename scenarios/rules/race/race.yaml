game: race

cases:
  a hurdle makes the rival swerve:
    moves: [{ann: swerve(1), bob: block(1)}]
    expect:
      state: {supply(bob): 2}
      refused: {ann: {run: hurdle}}
      legal: {ann: [swerve(2)]}

  one lane always stays open:
    start: {hurdle(ann, 2, 1): true, hurdle(ann, 2, 2): true}
    expect:
      refused: {bob: {block(3): last_lane}}

  a hurdle is too late for a runner who finishes:
    start: {stage(ann): 7}
    moves: [{ann: run, bob: block(2)}]
    expect:
      goals: {ann: 100, bob: 0}
