# GNOME-p3 recorded this game with the orange streets restricted. Its agent only ever tries New York
# Avenue, so `diagnose` proposes the colour, as not settled. Three refusals are enough for that.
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
