"""The sentences that the table, the quiz, errors and the log reader share."""
