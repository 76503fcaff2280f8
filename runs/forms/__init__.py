"""The forms for runs, and the parts that the schedule form shares with them."""
