% A hotel takes three houses, not four, and no street holds more.
override(houses_before_hotel, 3).
