% Monopoly by the official rules. These topics are the same as in GNOME-p3's game;
% the other files in this folder hold what differs.

#include "../monopoly/auctions.lp".
#include "../monopoly/bankruptcy.lp".
#include "../monopoly/bargaining.lp".
#include "../monopoly/board.lp".
#include "../monopoly/building.lp".
#include "../monopoly/buying.lp".
#include "../monopoly/cards.lp".
#include "../monopoly/decks.lp".
#include "../monopoly/deeds.lp".
#include "../monopoly/dice.lp".
#include "../monopoly/ending.lp".
#include "../monopoly/features.lp".
#include "../monopoly/forecasts.lp".
#include "../monopoly/habits.lp".
#include "../monopoly/jail.lp".
#include "../monopoly/money.lp".
#include "../monopoly/mortgages.lp".
#include "../monopoly/movement.lp".
#include "../monopoly/ownership.lp".
#include "../monopoly/picture.lp".
#include "../monopoly/players.lp".
#include "../monopoly/policy.lp".
#include "../monopoly/prospects.lp".
#include "../monopoly/rent.lp".
#include "../monopoly/search.lp".
#include "../monopoly/selling.lp".
#include "../monopoly/taxes.lp".
#include "../monopoly/trades.lp".
#include "../monopoly/turns.lp".
#include "../monopoly/worth.lp".
