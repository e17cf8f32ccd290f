"""Conversations with people at the keyboard."""
