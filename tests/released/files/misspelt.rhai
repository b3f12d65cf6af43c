totl(2, 6)
