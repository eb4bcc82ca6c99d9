"""The players' languages: a gettext catalogue for each, and the phrases that they translate."""
