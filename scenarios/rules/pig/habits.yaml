game: pig

cases:
  whether to bank is a choice, measured by the pot:
    start: {pot: 12}
    expect:
      true: rival_choice(ann, banking, _, bank, roll, 12)

  an empty pot leaves no choice:
    expect:
      false: rival_choice(_, _, _, _, _, _)
