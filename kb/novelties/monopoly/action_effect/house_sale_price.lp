% The bank buys a house back for 20% of its cost, not 50%.
override(house_sale_percent, 20).
