"""Chat templates: how a chat model's messages become one text, and then tokens."""
