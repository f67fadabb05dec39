"""Turns table events and corrections into turns, fouls and questions, as one pure function.

`replay.call_game` is the way in. It sorts the events into each card's flips (`deals`), groups those into
plays (`grouping`, `takings`), weighs the readings (`faces`, `likeness`), says what came of each play
(`verdicts`), who made it (`seats`, `order`) and who was robbed (`piles`), and scores it by the rules
(`rounds`, `scoring`). Private to the program.
"""
