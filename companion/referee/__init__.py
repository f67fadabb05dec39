"""Turns table events and corrections into turns, fouls, questions and doubts, as one pure function.

`replay.call_game` is that function, and `incremental.Referee` gives its answers event by event. `calling`
runs the passes, each of which answers one question:

- `deals`, `centre`: where does a round begin, and when did each card come up, go down or leave?
- `face_evidence`, `picture_evidence`: which cards match?
- `grouping`: which cards were turned together?
- `plays`, with `removals`, `returns` and `face_up`: what of those that left, came back or stayed up?
- `verdicts`, `amending`: what came of each play, and what did the players say of it?
- `endings`, `counting`: is the round over, and do its cards add up?
- `seats`, `order`, `piles`: who played, and who was robbed?
- `rounds`, `scoring`, `doubts`: what is the score, and can it be trusted?

Private to the program.
"""
