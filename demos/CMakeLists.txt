# One small program each, on public headers alone.
