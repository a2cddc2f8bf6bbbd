"""The Step by step tab: one real update, line by line."""
