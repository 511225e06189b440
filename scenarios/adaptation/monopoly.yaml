# GNOME-p3 recorded this game with the orange streets restricted. Its agent only ever tries New York
# Avenue. From the three refusals up to line 460, `diagnose` proposes the colour. From all 91, it
# settles on that one street, and the guard is then `Street != new_york_avenue`.
adapt: monopoly
learned_from: ../logs/gnome_restricted_orange.jsonl.gz
line: 460

# Few games bring the model all three streets, and those take thousands of steps. This is quicker.
rules: override(owner(Street), player_1) :- colour(Street, orange).
max_steps: 100
most_edits: 1
games: 8

expect:
  edits:
    - {pattern: guard_action, task: build_house, adds: not colour(Street, orange)}
  refused: none
