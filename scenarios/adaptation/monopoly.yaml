# In the recording, the first house on an orange street is refused at line 449.
adapt: monopoly
learned_from: ../logs/gnome_restricted_orange.jsonl.gz
line: 470
most_edits: 1
games: 8

expect:
  edits:
    - {pattern: guard_action, task: build_house, adds: not colour(Street, orange)}
  score: not lower
