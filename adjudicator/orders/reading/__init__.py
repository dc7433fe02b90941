"""From a mail's lines to its orders, its courtesies and the sentences that are unread."""
