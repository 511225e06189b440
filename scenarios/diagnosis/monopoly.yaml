# Games that GNOME-p3 recorded, each read only up to the line given.
game: monopoly

cases:
  a clean game raises no alarm:
    log: ../logs/gnome_clean.jsonl.gz
    line: 300
    expect:
      diagnosis: {novel: false}

  a higher jail fine is caught, and its amount found:
    log: ../logs/gnome_jail_fine.jsonl.gz
    line: 300
    expect:
      diagnosis:
        first_violation_line: 98
        class: action_effect
        rules: override(jail_fine, 200)
        unexplained: 0

  the known rules would have charged 50 on that line:
    log: ../logs/gnome_jail_fine.jsonl.gz
    line: 98
    expect:
      true: pays(player_2, bank, 50, pay_jail_fine)
      explanation: {query: next(cash(player_2), 940), holds: false}

  # adaptation/monopoly.yaml learns the restriction from this log.
  a house that is refused on an orange street is no breach once the restriction is known:
    with: restricted_colour
    log: ../logs/gnome_restricted_orange.jsonl.gz
    line: 460
    expect:
      diagnosis: {novel: false}
