% Iron takes 12 science, not 8.
override(science_for(iron), 12).
