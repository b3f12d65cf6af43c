amend("grand-empire/firefight").choice("a_formation", "wedge", "column");
