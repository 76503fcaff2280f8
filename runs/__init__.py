"""The evidence plane: runs, their queue, their events and what they found."""
