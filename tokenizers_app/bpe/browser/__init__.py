"""What a browser is sent: traces to draw, and encoders with which it makes its own."""
