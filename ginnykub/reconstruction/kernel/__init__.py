"""The compiled part of a reconstruction. The package `packed` prepares its input and calls it."""
