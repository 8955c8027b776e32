"""One package per lesson. No lesson imports another."""
