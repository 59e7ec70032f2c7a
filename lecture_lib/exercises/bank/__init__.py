"""The course's exercises, by topic. Every `Exercise` in these modules is found by name."""
