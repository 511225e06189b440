adapt: kiln
most_edits: 1

cases:
  glazing pays, and competes with firing for coins:
    with: glazing
    expect:
      edits:
        - {pattern: insert_action, task: prosper, because: [glazed, coins, fire], adds: "do: glaze"}
      score: higher
