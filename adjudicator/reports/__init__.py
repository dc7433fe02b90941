"""A seat's view as a message: text, HTML and maps. What goes in is in `model`; `telling` words the news."""
