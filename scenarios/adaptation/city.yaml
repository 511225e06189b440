# Each case stops at its first edit, which keeps it quick. The command goes on, and may find more.
adapt: city
most_edits: 1
games: 48

cases:
  a road to a luxury serves growth, and needs a worker first:
    with: luxury
    games: 200
    expect:
      edits:
        - pattern: insert_action
          task: grow
          because: [luxury, happiness, size, the goal of `grow`]
          adds: ["- train_worker", "- connect", "do: train(worker)", "do: connect(City, Tile)", "least: Cost"]
      score: higher

  temples are kept off the hills:
    with: sacred_hills
    games: 8
    expect:
      edits:
        - {pattern: guard_action, task: build_temple, adds: not terrain(City, hills)}
      refused: none
      score: not lower

  research goes on until it reaches iron:
    with: slow_iron
    expect:
      edits:
        - {pattern: retune_constant, task: research, adds: "science_wanted: 12"}
      score: higher

  temples that cheer nobody are not built, whatever the predicates are called:
    with: empty_temples
    renamed: true
    expect:
      edits:
        - {pattern: remove_task, task: build_temple, removes: "do: build(City, temple)"}
      score: higher

  a census changes nothing:
    with: census
    games: 1
    expect:
      edits: []
      says: no chain of influence leads from the change to a goal
