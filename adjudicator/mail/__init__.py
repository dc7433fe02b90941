"""Mail in and out: reading replies, composing messages, and carrying them by IMAP, SMTP or Maildir."""

from adjudicator.addresses import reply_address, valid_address
from adjudicator.keys import find_keys, mask_keys, new_key
from adjudicator.mail.composing import Attachment, Composed, compose
from adjudicator.mail.reading import Reply, read_mail
from adjudicator.mail.replying import compose_reply
from adjudicator.reply_marker import MARKER
