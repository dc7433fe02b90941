"""The board page: taps write order text, which goes through the same door as a mail's."""
